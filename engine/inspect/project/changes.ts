import { createHash } from "node:crypto";
import { changeWriter, type ChangeOutline } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { RootPart } from "./question.ts";

/** A change of one root's diff, in words. */
export interface ToldChange extends ChangeOutline {
  /** The same in every root where it reads the same but for anonymous numbers. */
  readonly key: string;
  /** The record's, then those of its fields. */
  readonly lines: readonly string[];
}

export type SharedChange = ToldChange & { readonly roots: string[] };

/** Gives the function that tells one change after another. */
export function changeTeller(diff: Diff, refersBack: boolean): (change: Change) => ToldChange {
  const families = diff.sides.flatMap(({ snapshot }) => snapshot.families);
  const prefixes = new Set(families.map(({ prefix }) => prefix));
  const unnumbered = (word: string, prefix: string): string => (prefixes.has(prefix) ? prefix : word);
  const briefLines = changeWriter(diff);
  const twins = new Map<string, number>();
  return (change) => {
    const { status, record, fields } = change;
    const [title, ...rest] = changeWriter(diff)(change);
    const text = [title.replace(/ \(was \S+\)$/, ""), ...rest].join("\n").replace(/\b(\w+_)\d+\b/g, unnumbered);
    const digest = createHash("sha256").update(text).digest("base64");
    const twin = twins.get(digest) ?? 0;
    twins.set(digest, twin + 1);
    return {
      key: digest + twin,
      status,
      record: { kind: record.kind, name: record.name, label: record.label },
      fields: fields.map(({ name }) => ({ name })),
      lines: refersBack ? briefLines(change) : [title, ...rest],
    };
  };
}

/** Each change once, in the words of the first root that has it. */
export function joinChanges(parts: readonly RootPart<readonly ToldChange[]>[]): SharedChange[] {
  const byKey = new Map<string, SharedChange>();
  for (const { root, part } of parts) {
    for (const change of part) {
      const known = byKey.get(change.key);
      if (known) known.roots.push(root);
      else byKey.set(change.key, { ...change, roots: [root] });
    }
  }
  return [...byKey.values()];
}
