import { createHash } from "node:crypto";
import { GitError, tryGit } from "./run.ts";

export interface Entry {
  readonly kind: "file" | "folder" | "link" | "submodule";
  readonly id: string;
}
export type Tree = ReadonlyMap<string, Entry>;

export interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly bytes: Buffer;
}

const KINDS: Readonly<Record<string, Entry["kind"]>> = { 40000: "folder", 120000: "link", 160000: "submodule" };
const NEWLINE = 10;

export function kindOfMode(mode: string): Entry["kind"] {
  return KINDS[Number(mode)] ?? "file";
}

/** Whether these are the contents of that object, which then need not be asked for. */
export function isBlob(id: string, bytes: Buffer): boolean {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id;
}

/** The objects with these names, from one run of git. Nothing for a name that leads to none. */
export function readObjects(home: string, names: readonly string[]): (GitObject | undefined)[] {
  const { output } = tryGit(home, ["cat-file", "--batch"], names.map((name) => `${name}\n`).join(""));
  let at = 0;
  return names.map(() => {
    const end = output.indexOf(NEWLINE, at);
    // Git gives up at an object that it is not allowed to fetch.
    if (end < 0) return undefined;
    const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)$/.exec(output.toString("latin1", at, end)) ?? [];
    at = end + 1;
    if (id === undefined) return undefined;
    at += Number(size) + 1;
    return at > output.length ? undefined : { id, type, bytes: output.subarray(end + 1, at - 1) };
  });
}

/** Each entry is `MODE NAME\0` and an id in binary. */
export function parseTree({ id, bytes }: GitObject): Tree {
  const entries = new Map<string, Entry>();
  for (let at = 0; at < bytes.length;) {
    const [space, end] = [bytes.indexOf(" ", at), bytes.indexOf(0, at)];
    if (space < 0 || end < space) throw new GitError(`git's object ${id} is damaged`);
    const next = end + 1 + id.length / 2;
    const kind = kindOfMode(bytes.toString("latin1", at, space));
    entries.set(bytes.toString("utf8", space + 1, end), { kind, id: bytes.toString("hex", end + 1, next) });
    at = next;
  }
  return entries;
}
