import { memoize } from "../../context/memoize.ts";
import { findRecord, recordRef, type RecordKey, type RecordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import type { FieldDeclaration, GivenArgument } from "../model.ts";
import { Recent } from "../query/caches.ts";
import { compareNames, defList, idsOf } from "../query/def-list.ts";
import { containsTerm, quoteName } from "../query/syntax.ts";
import { inSteps } from "../query/steps.ts";
import { baseName, filterWords } from "../text.ts";
import { visitUses, type Use } from "../query/uses.ts";

export interface UseHeading {
  readonly kind: "heading";
  /** `Class.field` or `Template<argument>`, which also identifies the group. */
  readonly key: string;
  /** The class that declares the field, or the class or multiclass that takes the argument. */
  readonly owner: string | undefined;
  readonly name: string;
  readonly isArgument: boolean;
  /** Its defs are sets that name the record only to take it out. */
  readonly isLeftOut?: true;
  readonly count: number;
  readonly isOpen: boolean;
  /** A query for the group's defs. No term asks for an argument. */
  readonly query: string | undefined;
}

export interface UseRow {
  readonly kind: "use";
  readonly user: RecordRef;
  /** None for an argument. */
  readonly field: string | undefined;
  readonly value: ValueText;
  readonly through: RecordRef | undefined;
  readonly location: SourceLocation | undefined;
}

export interface UsedByPage {
  /** Of defs, before the filter. */
  readonly userCount: number;
  /** A query for all of them. */
  readonly query: string;
  readonly total: number;
  readonly rows: readonly (UseHeading | UseRow)[];
}

export interface UsedByRequest {
  readonly record: RecordKey;
  /** Words that must all be in a row's group, name, label or file. */
  readonly filter: string;
  /** Groups that the user opened or closed against their default. */
  readonly toggled: readonly string[];
  readonly start: number;
  readonly count: number;
}

interface Group extends Pick<UseHeading, "key" | "owner" | "name" | "isArgument" | "isLeftOut"> {
  readonly uses: readonly Use[];
}

/** A longer group starts closed, unless it is the only one, so that it does not bury the others. */
const OPEN_UP_TO = 25;

export function* usedBy(database: Database, request: UsedByRequest): Work<UsedByPage> {
  const { record, filter, start, count } = request;
  const recent = database.index(recentGroups);
  const key = JSON.stringify(record);
  const all = yield* recent.get(key, () => groupUses(database, findRecord(database.model, record)));
  const groups = filter.trim() === "" ? all : yield* recent.get(key + filter, () => narrow(database, all, filter));

  const rows: (UseHeading | UseRow)[] = [];
  let total = 0;
  for (const group of groups) {
    const isOpen = (groups.length === 1 || group.uses.length <= OPEN_UP_TO) !== request.toggled.includes(group.key);
    if (total >= start && rows.length < count) rows.push(heading(group, record.name, isOpen));
    total++;
    if (!isOpen) continue;
    const first = Math.max(0, start - total);
    for (const use of group.uses.slice(first, first + count - rows.length)) rows.push(row(database, group, use));
    total += group.uses.length;
  }
  const isUser = new Uint8Array(database.model.defs.length);
  for (const group of all) for (const use of group.uses) isUser[use.id] = 1;
  const userCount = idsOf(isUser).length;
  return { userCount, query: `uses:${quoteName(record.name)}`, total, rows };
}

function* groupUses(database: Database, record: object): Work<Group[]> {
  const { model } = database;
  const { defs } = database.index(defList);
  const groups = new Map<string, Omit<Group, "uses"> & { uses: Map<number, Use> }>();
  const groupOf = memoize((place: FieldDeclaration<object> | GivenArgument<object>) => {
    const { name } = place;
    const isArgument = "template" in place;
    const owner = isArgument ? place.template : place.declaredIn && model.nameOf(place.declaredIn);
    const key = isArgument ? `${owner}<${name}>` : `${owner ?? ""}.${name}`;
    const group = groups.get(key) ?? { key, owner, name, isArgument, uses: new Map<number, Use>() };
    groups.set(key, group);
    return group;
  });
  const leftOutOf = memoize((whole: Omit<Group, "uses">) => {
    const group = { ...whole, key: `${whole.key} left out`, isLeftOut: true as const, uses: new Map<number, Use>() };
    groups.set(group.key, group);
    return group;
  });
  yield* visitUses(database, [record], (use) => {
    const { id, place } = use;
    const group = groupOf(typeof place === "number" ? model.fieldsOf(defs[id])[place] : place);
    const { uses } = use.isLeftOut ? leftOutOf(group) : group;
    if (!uses.has(id)) uses.set(id, use);
  });
  const distance = (group: Group): number => (group.isArgument ? 2 : Number(group.uses.every((use) => use.through)));
  return [...groups.values()]
    .filter(({ uses }) => uses.size > 0)
    .map((group) => ({ ...group, uses: [...group.uses.values()].sort((left, right) => left.id - right.id) }))
    .sort((left, right) => distance(left) - distance(right) || compareNames(left.key, right.key));
}

function* narrow(database: Database, groups: readonly Group[], filter: string): Work<Group[]> {
  const textOf = database.index(searchTexts);
  const narrowed: Group[] = [];
  for (const group of groups) {
    const words = filterWords(filter).filter((word) => !group.key.toLowerCase().includes(word));
    const uses: Use[] = [];
    yield* inSteps(group.uses.length, 1_024, (index) => {
      const use = group.uses[index];
      if (words.every((word) => textOf(use.id).includes(word))) uses.push(use);
    });
    if (uses.length > 0) narrowed.push({ ...group, uses });
  }
  return narrowed;
}

function searchTexts(database: Database): (id: number) => string {
  const { defs, names } = database.index(defList);
  return memoize((id: number) => {
    const file = database.context.sources.fileAt(startOf(database, defs[id])).path;
    return `${names[id]} ${database.model.labelOf(defs[id]) ?? ""} ${baseName(file)}`.toLowerCase();
  });
}

function heading({ uses, ...group }: Group, used: string, isOpen: boolean): UseHeading {
  const { owner, name, isArgument } = group;
  const ofClass = owner === undefined ? "" : `is:${quoteName(owner)} `;
  const query = isArgument || group.isLeftOut ? undefined : ofClass + containsTerm(name, quoteName(used));
  return { kind: "heading", ...group, count: uses.length, isOpen, query };
}

function row(database: Database, { name, isArgument }: Group, use: Use): UseRow {
  const { model, context } = database;
  const { id, place } = use;
  const user = database.index(defList).defs[id];
  return {
    kind: "use",
    user: recordRef(model, user),
    field: isArgument ? undefined : name,
    value: valueText(model, typeof place === "number" ? model.valuesOf(user)[place] : place.value),
    through: use.through && recordRef(model, use.through),
    location: locate(context.sources, startOf(database, user)),
  };
}

/** The outermost statement tells defs apart; the `def` itself is often one line that made thousands. */
function startOf({ model }: Database, def: object): number {
  return model.originOf(def)[0] ?? model.positionOf(def);
}

function recentGroups(): Recent<Group[]> {
  return new Recent(16);
}
