import { memoize } from "../../../../context/memoize.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { FieldDeclaration } from "../../../../inspect/model.ts";
import { append } from "../../../../inspect/query/caches.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { recordsOf } from "../records.ts";

/** A record that a walk came to, by the shortest way. */
export interface Reached {
  readonly record: TableRecord;
  /** The record whose field made the last step. Going backwards, that is `record` itself. */
  readonly holder: TableRecord;
  readonly field: string;
  readonly previous: Reached | undefined;
  readonly isBackwards?: true;
}

interface Link {
  readonly holder: TableRecord;
  readonly field: string;
}

/** The records on the way, in the order in which their fields lead to one another. */
export function routeOf({ previous }: Reached): TableRecord[] {
  const route: TableRecord[] = [];
  for (let step = previous; step; step = step.previous) route.push(step.record);
  return previous?.isBackwards ? route : route.reverse();
}

/** The defs in a field, and all that those lead to by the `steps`: each once, the nearest first. */
export function flatten(database: Database, start: TableRecord, field: string, steps: readonly string[]): Reached[] {
  const records = recordsOf(database);
  const reached = new Map<TableRecord, Reached>();
  const follow = (holder: TableRecord, field: string, previous?: Reached): void => {
    for (const record of defsIn(records.value(holder, field))) {
      if (!reached.has(record)) reached.set(record, { record, holder, field, previous });
    }
  };
  follow(start, field);
  // A map's iterator also reaches what is added on the way.
  for (const each of reached.values()) for (const step of steps) follow(each.record, step, each);
  return [...reached.values()];
}

/** The defs for which `flatten` comes to the target, in the fields that hold defs of that class. */
export function flattenBackwards(
  database: Database,
  target: TableRecord,
  { className, field, steps }: { className: string; field: string; steps: readonly string[] },
): Reached[] {
  const links = database.index(linksByClass)(className);
  const between = new Map<TableRecord, Reached | undefined>([[target, undefined]]);
  const found = new Map<TableRecord, Reached>();
  for (const [record, previous] of between) {
    for (const link of links.get(record) ?? []) {
      const reached: Reached = { ...link, record: link.holder, previous, isBackwards: true };
      if (link.field === field && !found.has(link.holder)) found.set(link.holder, reached);
      if (steps.includes(link.field) && !between.has(link.holder)) between.set(link.holder, reached);
    }
  }
  return [...found.values()];
}

/** The class whose defs a field holds, alone or in lists. */
export function heldClass({ model }: Database, { type }: FieldDeclaration<object>): string | undefined {
  const name = /^(?:list<)*(\w+)>*$/.exec(type)?.[1];
  return name !== undefined && model.findClass(name) ? name : undefined;
}

/** How a field goes on from the defs that it holds: by its own name if they have it, or else by their lists of that class. */
export function stepsAfter(database: Database, className: string, field: string): string[] {
  const alike = database.index(fieldsOfOwnClass)(className);
  if (alike.some(({ name }) => name === field)) return [field];
  return [...new Set(alike.filter(({ type }) => type !== className).map(({ name }) => name))];
}

/** The names of the fields in which some def holds a def of that class. */
export function fieldsHolding(database: Database, className: string): Set<string> {
  const fields = new Set<string>();
  for (const links of database.index(linksByClass)(className).values())
    for (const { field } of links) fields.add(field);
  return fields;
}

/** The fields in which the defs of a class hold others of it. */
function fieldsOfOwnClass(database: Database): (className: string) => FieldDeclaration<object>[] {
  const records = recordsOf(database);
  return memoize((className: string) => {
    const layouts = new Set(records.defsOf(className).map((def) => records.model.fieldsOf(def)));
    return [...layouts]
      .flat()
      .filter((each) => each.type.includes(className) && heldClass(database, each) === className);
  });
}

function linksByClass(database: Database): (className: string) => Map<TableRecord, Link[]> {
  const { model } = recordsOf(database);
  const byLayout = new Map<readonly FieldDeclaration<object>[], TableRecord[]>();
  for (const def of model.context.defs) append(byLayout, model.fieldsOf(def), def);
  const classOf = memoize((field: FieldDeclaration<object>) => heldClass(database, field) ?? "");
  return memoize((className: string) => {
    const links = new Map<TableRecord, Link[]>();
    for (const [fields, holders] of byLayout) {
      fields.forEach((field, slot) => {
        if (!field.type.includes(className) || classOf(field) !== className) return;
        for (const holder of holders) {
          for (const held of defsIn(holder.values[slot])) append(links, held, { holder, field: field.name });
        }
      });
    }
    return links;
  });
}

function defsIn(value: Value | undefined): TableRecord[] {
  return value?.kind === Kind.List ? value.operands.flatMap(defsIn) : value?.kind === Kind.Def ? [value.data] : [];
}
