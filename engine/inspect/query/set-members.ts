import type { Database, Work } from "../database.ts";
import type { SetContents } from "../model.ts";
import { Recent } from "./caches.ts";
import { fieldValue } from "./paths.ts";
import { matchPattern } from "./pattern.ts";
import { inSteps } from "./steps.ts";
import type { Operand } from "./syntax.ts";

type SetValues = ReadonlyMap<object, SetContents<object>>;

/** The values of a field that are set expressions, with what each comes to. */
export function setValues(database: Database, field: string): Work<SetValues> {
  const { model } = database;
  return database.index(recentFields).get(field, function* () {
    const values = new Map<object, SetContents<object>>();
    const sets = model.setsWith?.(field) ?? [];
    yield* inSteps(sets.length, 64, (index) => {
      const value = fieldValue(model, sets[index], field);
      const contents = value && !values.has(value) && model.contentsOfSet?.(sets[index]);
      if (contents) values.set(value, contents);
    });
    return values;
  });
}

/** Corrects which values hold the operand: a set holds its members, and not a def that it names only to take it out. */
export function* countMembers(database: Database, field: string, operand: Operand, passed: Set<object>): Work<void> {
  const { model } = database;
  const sets = yield* setValues(database, field);
  if (sets.size === 0) return;
  const defs = new Set<object>();
  const otherNames = new Set<string>();
  for (const { members, otherMembers, leftOut } of sets.values()) {
    for (const def of [...members, ...leftOut]) defs.add(def);
    for (const name of otherMembers) otherNames.add(name);
  }
  const candidates = [...defs, ...otherNames];
  const names = candidates.map((each) => (typeof each === "string" ? each : model.nameOf(each)));
  const matches = operand.kind === "pattern" ? yield* matchPattern(database, operand, names) : undefined;
  const fits = (name: string): boolean =>
    operand.kind === "quoted" ? name.includes(operand.text) : name === operand.text;
  const wanted = new Set(candidates.filter((_, index) => (matches ? matches[index] : fits(names[index]))));
  const isWanted = (each: object | string): boolean => wanted.has(each);
  for (const [value, { members, otherMembers, leftOut }] of sets) {
    if (members.some(isWanted) || otherMembers.some(isWanted)) passed.add(value);
    else if (operand.kind === "word" && leftOut.some(isWanted)) passed.delete(value);
  }
}

function recentFields(): Recent<SetValues> {
  return new Recent(16);
}
