import * as v from "valibot";
import type { Database } from "../database.ts";
import type { Parent, RecordModel } from "../model.ts";
import { byUse, classIndex, directDefs, type ClassEntry } from "./class-index.ts";
import { findRecord, recordKeySchema, recordRef, type RecordRef } from "./record-ref.ts";
import { plainText, valueText } from "./value-text.ts";

const FIRST_FAN = 6;
const FAN_STEP = 20;
const DEFS_SHOWN = 3;
const MAX_ANCESTORS = 300;

export const hierarchySchema = v.object({
  record: recordKeySchema,
  /** A class's name, once for each time that the user asked for more of its subclasses. */
  opened: v.optional(v.array(v.string()), []),
});

export type HierarchyNode = { readonly id: string } & (
  | { readonly kind: "record"; readonly record: RecordRef; readonly defs?: number }
  /** Stands for what is left out below the class named `of`. */
  | { readonly kind: "subclasses" | "defs"; readonly of: string; readonly count: number }
);

export interface HierarchyEdge {
  readonly child: string;
  readonly parent: string;
  /** `name = value`, for each template argument passed. Those that only hand on one of the child's come last. */
  readonly arguments: readonly string[];
}

export interface Hierarchy {
  /** The record itself is the first. */
  readonly nodes: readonly HierarchyNode[];
  readonly edges: readonly HierarchyEdge[];
}

/** All of a record's ancestors, and its descendants as far as they are opened. */
export function hierarchy(database: Database, args: v.InferOutput<typeof hierarchySchema>): Hierarchy {
  const { model } = database;
  const classes = database.index(classIndex);
  const record = findRecord(model, args.record);
  const shown = new Set([record, ...model.superclassesOf(record).slice(-MAX_ANCESTORS)]);
  const folds: (HierarchyNode & { of: string })[] = [];

  const descend = (entry: ClassEntry, room: number): void => {
    const limit = room + FAN_STEP * args.opened.filter((name) => name === entry.name).length;
    const children = entry.children.toSorted(byUse);
    // A fold that hides one class takes as much room as the class.
    const kept = limit > 0 && children.length === limit + 1 ? children : children.slice(0, limit);
    for (const child of kept) {
      if (shown.has(child.record)) continue;
      shown.add(child.record);
      descend(child, 0);
    }
    const count = children.length - kept.length;
    if (count > 0) folds.push({ id: `subclasses ${entry.name}`, kind: "subclasses", of: entry.name, count });
  };
  const entry = classes.get(record);
  if (entry) {
    descend(entry, FIRST_FAN);
    const defs = directDefs(database, entry, DEFS_SHOWN);
    for (const def of defs) shown.add(def);
    if (entry.defs > defs.length) folds.push({ id: "defs", kind: "defs", of: entry.name, count: entry.defs });
  }

  const idOf = (member: object): string => `${model.isClass(member) ? "class" : "def"} ${model.nameOf(member)}`;
  const members = [...shown];
  return {
    nodes: [
      ...members.map((member) => ({
        id: idOf(member),
        kind: "record" as const,
        record: recordRef(model, member),
        defs: classes.get(member)?.defs,
      })),
      ...folds,
    ],
    edges: [
      ...members.flatMap((member) =>
        model
          .parentsOf(member)
          .filter(({ parent }) => shown.has(parent))
          .map((parent) => ({
            child: idOf(member),
            parent: idOf(parent.parent),
            arguments: passed(model, member, parent),
          })),
      ),
      ...folds.map((fold) => ({ child: fold.id, parent: `class ${fold.of}`, arguments: [] })),
    ],
  };
}

function passed(model: RecordModel, child: object, parent: Parent<object, object>): string[] {
  // A class's own template arguments print as `Class:name`, and the edge already says which class.
  const qualifier = `${model.nameOf(child)}:`;
  const own = model.templateArgumentsOf(child).map(({ name }) => name);
  return parent.arguments
    .map(({ name, value }) => {
      const printed = plainText(valueText(model, value, 100));
      return { name, text: own.reduce((text, argument) => text.replaceAll(qualifier + argument, argument), printed) };
    })
    .sort((left, right) => Number(own.includes(left.text)) - Number(own.includes(right.text)))
    .map(({ name, text }) => `${name} = ${text}`);
}
