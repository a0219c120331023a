import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestRepository } from "../../engine/git/repository.ts";
import type { Random } from "../../engine/tablegen/random.ts";
import { smallEdit } from "../update/target-edits.ts";

export function folderOf(target: string): string {
  return `llvm/lib/Target/${target}`;
}

/** LLVM's headers and one target, by their names in a checkout. */
export function targetFiles(tree: string, target: string): Record<string, Buffer> {
  const names = ["llvm/include", folderOf(target)].flatMap((folder) =>
    readdirSync(join(tree, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  return Object.fromEntries(
    names.flatMap((name) => (name.endsWith(".td") ? [[name, readFileSync(join(tree, name))]] : [])),
  );
}

/** Makes a small edit in one of the target's files, and says which. */
export function editTarget(repo: TestRepository, target: string, random: Random): string {
  const names = readdirSync(repo.path(folderOf(target))).filter((name) => name.endsWith(".td"));
  const paths = names.sort().map((name) => `${folderOf(target)}/${name}`);
  const texts = Object.fromEntries(paths.map((path) => [path, readFileSync(repo.path(path), "latin1")]));
  const { kind, path, line, text } = smallEdit(texts, random);
  repo.write({ [path]: Buffer.from(text, "latin1") });
  return `${kind} at ${path}:${line}`;
}
