import * as v from "valibot";
import type { Database } from "../database.ts";
import { byUse, byName, classIndex, type ClassEntry } from "./class-index.ts";
import { findRecord } from "./record-ref.ts";

const NEARLY_ALL = 0.95;

export const classTreeSchema = v.object({
  filter: v.optional(v.string(), ""),
  order: v.optional(v.picklist(["use", "name"]), "use"),
  /** The keys of the open rows. */
  expanded: v.optional(v.array(v.string()), []),
});

export interface ClassRow {
  /** The names on the way from the top, between slashes: a class stands under each of its parents. */
  readonly key: string;
  readonly name: string;
  readonly depth: number;
  /** None for a class of the extras, which are not counted until they are asked for. */
  readonly defs: number | undefined;
  readonly expanded?: boolean;
  /** An error cut the class short. */
  readonly notMade?: true;
  /** Its parents, other than the one that it stands under here. */
  readonly otherParents: readonly string[];
}

/** The rows in view. With a filter, the classes that match stand at the top, the closest match first. */
export function classTree(database: Database, args: v.InferOutput<typeof classTreeSchema>): ClassRow[] {
  const compare = args.order === "name" ? byName : byUse;
  const filter = args.filter.trim().toLowerCase();
  const expanded = new Set(args.expanded);
  const rows: ClassRow[] = [];

  const add = (entry: ClassEntry, under: ClassEntry | undefined, key: string, depth: number): void => {
    const isOpen = expanded.has(key);
    const otherParents = entry.parents.filter((parent) => parent !== under).map((parent) => parent.name);
    const { name, defs, children } = entry;
    const notMade = database.model.failures?.causeIn(entry.record) && { notMade: true as const };
    rows.push({ key, name, depth, defs, otherParents, ...notMade, ...(children.length > 0 && { expanded: isOpen }) });
    if (isOpen) for (const child of children.toSorted(compare)) add(child, entry, `${key}/${child.name}`, depth + 1);
  };

  const closeness = ({ name }: ClassEntry): number =>
    Number(name.toLowerCase() === filter) + Number(name.toLowerCase().startsWith(filter));
  const tops = [...database.index(classIndex).values()]
    .filter((entry) => (filter === "" ? entry.parents.length === 0 : entry.name.toLowerCase().includes(filter)))
    .sort((left, right) => closeness(right) - closeness(left) || compare(left, right));
  for (const top of tops) add(top, undefined, top.name, 0);
  for (const name of database.model.extras?.classes.map((record) => database.model.nameOf(record)) ?? [])
    if (name.toLowerCase().includes(filter))
      rows.push({ key: name, name, depth: 0, defs: undefined, otherParents: [] });
  return rows;
}

/** The keys of the rows that lead to a class by first parents, its own last. */
export function classPath(database: Database, name: string): string[] {
  const line = new Set<ClassEntry>();
  let entry = database.index(classIndex).get(findRecord(database.model, { kind: "class", name }));
  for (; entry && !line.has(entry); entry = entry.parents[0]) line.add(entry);
  const names = [...line].reverse().map((step) => step.name);
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/**
 * What the root mostly defines. A base gives way to a subclass that has nearly all its defs, as `InstructionEncoding`
 * does to `Instruction`, and the only base to all its subclasses.
 */
export function mainClasses(database: Database, count: number): { name: string; defs: number }[] {
  const bases = [...database.index(classIndex).values()].filter((entry) => entry.ownDefsAsBase > 0).sort(byUse);
  const fills = (base: ClassEntry): ClassEntry =>
    base.children.find((child) => child.defs >= NEARLY_ALL * base.defs) ?? base;
  const subclasses = bases.length === 1 ? bases[0].children.filter((child) => child.defs > 0).sort(byUse) : [];
  const main = new Set(subclasses.length > 0 ? subclasses : bases.map(fills));
  return [...main]
    .slice(0, count)
    .sort((left, right) => right.defs - left.defs)
    .map(({ name, defs }) => ({ name, defs }));
}
