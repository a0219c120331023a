import { hash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffSnapshots } from "../../../engine/inspect/compare/diff.ts";
import { takeSnapshot } from "../../../engine/inspect/compare/take-snapshot.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { memoize } from "../../../engine/context/memoize.ts";
import { recordFinder } from "../../../engine/inspect/value-parts.ts";
import { ask } from "../../engine/table/databases.ts";
import { bothViewsOf, fieldsOf, isObject, partsOf, type Json, type JsonDef } from "./reference-json.ts";

const TARGET = process.env.TDSCOPE_QUERY_TARGET ?? "AArch64";
const SEED = Number(process.env.TDSCOPE_SEED ?? 22);

const { database, defs } = await bothViewsOf(21, TARGET);
const all = [...defs.values()];

/** A query, and what it means said again over the reference's JSON. */
interface Case {
  readonly query: string;
  readonly test: (def: JsonDef) => boolean;
}

const nameOf = (value: Json | undefined) => (isObject(value) ? value.def : undefined);
const holds = (value: Json | undefined, test: (part: Json) => boolean) =>
  value !== undefined && partsOf(defs, value).some(test);
const namesIn = (value: Json) => partsOf(defs, value).flatMap((part) => nameOf(part) ?? []);
const { model } = database;
const recordsIn = database.index(recordFinder);
/** The reference prints no arguments, so those alone are ours. */
const givenTo = (name: string) =>
  model.recordArgumentsOf!(model.findDef(name)!).flatMap(({ value }) =>
    recordsIn(value).map((def) => model.nameOf(def)),
  );
/** Nor does it expand sets. meaning/registers.test.ts checks those against the backend. */
const setOf = memoize((def: JsonDef) => {
  const { field = "", members = [], leftOut = [] } = model.contentsOfSet!(model.findDef(def["!name"])!) ?? {};
  const [inside, outside] = [members, leftOut].map((list) => list.map((each) => model.nameOf(each)));
  return { field, inside, outside };
});
const namedBy = new Map(
  all.map((def) => [
    def,
    [...fieldsOf(def).flatMap((field) => namesIn(def[field])), ...givenTo(def["!name"]), ...setOf(def).inside],
  ]),
);
const usesOf = new Map(
  all.map((def) => {
    const used = new Set(namedBy.get(def));
    for (const name of used)
      if (defs.get(name)!["!anonymous"]) namedBy.get(defs.get(name)!)!.forEach((inner) => used.add(inner));
    return [def, used];
  }),
);

/** Terms of every form that one field of one def gives rise to. */
function casesFrom(sample: JsonDef, pick: number): Case[] {
  const choose = <Item>(items: Item[]) => items[pick % items.length] as Item | undefined;
  const piece = sample["!name"].replace(/\W.*/, "").slice(0, 3 + (pick % 4));
  const cases: Case[] = [{ query: "is:anonymous", test: (def) => def["!anonymous"] }];
  const add = (query: string, test: Case["test"]) => cases.push({ query, test });
  add(`"${piece.toUpperCase()}"`, (def) => def["!name"].toLowerCase().includes(piece.toLowerCase()));
  add(
    `/^${piece}.*[a-z]$/`,
    (def) => def["!name"].startsWith(piece) && /[a-z]$/.test(def["!name"].slice(piece.length)),
  );
  const parent = choose(sample["!superclasses"]);
  if (parent) add(`is:${parent}`, (def) => def["!superclasses"].includes(parent));

  const fieldWhere = (test: (value: Json) => boolean) =>
    choose(fieldsOf(sample).filter((field) => test(sample[field])));
  const numeric = fieldWhere((value) => typeof value === "number" && Number.isSafeInteger(value));
  // JSON writes `bits` as it writes lists, so a field that is an array in any def is left out here.
  if (numeric && !all.some((def) => Array.isArray(def[numeric]) || typeof def[numeric] === "string")) {
    const number = sample[numeric] as number;
    add(`${numeric}=${number}`, (def) => def[numeric] === number);
    add(`${numeric}!=${number}`, (def) => numeric in def && def[numeric] !== number);
    add(`${numeric}>${number}`, (def) => typeof def[numeric] === "number" && def[numeric] > number);
    add(`${numeric}=?`, (def) => def[numeric] === null);
  }
  const textual = fieldWhere((value) => typeof value === "string" && /^\w{3}/.test(value));
  if (textual && all.every((def) => typeof (def[textual] ?? "") === "string")) {
    const text = (sample[textual] as string).slice(0, 3);
    add(`${textual}:"${text}"`, (def) => typeof def[textual] === "string" && def[textual].includes(text));
  }
  const linked = fieldWhere((value) => nameOf(value) !== undefined);
  if (linked) {
    const name = nameOf(sample[linked])!;
    add(`${linked}="${name}"`, (def) => nameOf(def[linked]) === name || def[linked] === name);
    const targets = (value: Json | undefined) => [value].flat().flatMap((item) => defs.get(nameOf(item)!) ?? []);
    const inner = choose(fieldsOf(defs.get(name)!));
    if (inner) add(`has:${linked}.${inner}`, (def) => targets(def[linked]).some((target) => inner in target));
  }
  const holder = fieldWhere((value) => holds(value, (part) => nameOf(part) !== undefined));
  const held = holder && choose(partsOf(defs, sample[holder]).flatMap((part) => nameOf(part) ?? []));
  if (holder && held && /^\w+$/.test(held)) {
    const isHeld = (part: Json) => nameOf(part) === held || (typeof part === "string" && part.includes(held));
    const isGiven = (part: Json) => {
      const named = defs.get(nameOf(part)!);
      return named !== undefined && named["!anonymous"] && usesOf.get(named)!.has(held);
    };
    const isEncoding = (part: Json) => isObject(part) && part.printable.replace(/\{.*/, "") === held;
    add(`${holder}:${held}`, (def) => {
      const { field, inside, outside } = setOf(def);
      if (field === holder && [...inside, ...outside].includes(held)) return inside.includes(held);
      return holds(def[holder], (part) => isHeld(part) || isEncoding(part) || isGiven(part));
    });
    add(`uses:${held}`, (def) => usesOf.get(def)!.has(held));
  }
  return cases;
}

function expectSameDefs({ query, test }: Case) {
  const ours = ask(database, "exportDefs", { view: { query }, format: "table" }).split("\n").slice(0, -1);
  const expected = new Set(all.filter(test).map((def) => def["!name"]));
  const extra = ours.filter((name) => !expected.delete(name));
  expect({ query, extra: extra.slice(0, 5), missing: [...expected].slice(0, 5) }).toEqual({
    query,
    extra: [],
    missing: [],
  });
  return ours.length;
}

describe(`queries on ${TARGET}`, () => {
  const seeds = fc.sample(fc.tuple(fc.nat(all.length - 1), fc.nat(1_000)), { seed: SEED, numRuns: 24, unbiased: true });
  const cases = seeds.flatMap(([index, pick]) => casesFrom(all[index], pick));

  test("each term matches the defs that the reference's JSON says", () => {
    const counts = [...new Map(cases.map((item) => [item.query, item])).values()].map(expectSameDefs);
    expect(counts.filter((count) => count > 0 && count < all.length).length).toBeGreaterThan(80);
  });

  test("so do combinations", () => {
    const triples = fc.array(fc.constantFrom(...cases), { minLength: 3, maxLength: 3 });
    for (const [a, b, c] of fc.sample(triples, { seed: SEED, numRuns: 15, unbiased: true })) {
      expectSameDefs({
        query: `${a.query} -${b.query} or ${c.query}`,
        test: (def) => (a.test(def) && !b.test(def)) || c.test(def),
      });
      expectSameDefs({
        query: `-(${a.query} or ${b.query}) ${c.query}`,
        test: (def) => !a.test(def) && !b.test(def) && c.test(def),
      });
    }
  });

  test("exported columns hold the reference's values", () => {
    const columns = ["Size", "AsmString", "mayLoad", "Predicates", "InOperandList", "TSFlags"];
    const rows = JSON.parse(
      ask(database, "exportDefs", { view: { query: "is:Instruction" }, columns, format: "json" }),
    );
    const plain = (value: Json): unknown =>
      Array.isArray(value) ? value.map(plain) : isObject(value) ? value.printable : value;
    expect(rows.length).toBe(all.filter((def) => def["!superclasses"].includes("Instruction")).length);
    for (const row of rows) {
      const def = defs.get(row.name)!;
      const TSFlags = Number(`0b${(def.TSFlags as number[]).toReversed().join("")}`);
      expect(row).toEqual({
        ...Object.fromEntries(columns.map((field) => [field, plain(def[field])])),
        name: row.name,
        TSFlags,
      });
    }
  });
});

test(`the diff of ${TARGET} 19 and 21 lists the named defs and fields that differ in the reference's JSON`, async () => {
  const old = await bothViewsOf(19, TARGET);
  const [before, after] = [old.database, database].map((side) => finish(takeSnapshot(side)));
  const { changes } = finish(diffSnapshots(before, after, { valuesOnly: false, ignoredFields: [] }));

  /** A value's text with each anonymous def spelled out. */
  const speller = (side: Map<string, JsonDef>) => {
    const contents = new Map<string, string>();
    const contentOf = (name: string) => {
      const def = side.get(name)!;
      if (!contents.has(name)) {
        contents.set(name, "itself");
        const fields = fieldsOf(def).map((field) => `${field}=${spell(def[field])}`);
        contents.set(name, hash("md5", `${[...new Set(def["!superclasses"])].sort()} ${fields.sort()}`));
      }
      return contents.get(name);
    };
    const spell = (value: Json | undefined): string =>
      JSON.stringify(value, (key, part) => {
        if (key === "def" && part.includes("anonymous_")) return contentOf(part);
        return typeof part === "string" ? part.replace(/anonymous_\d+/g, "") : part;
      });
    return spell;
  };
  const [spellOld, spellNew] = [speller(old.defs), speller(defs)];
  const expected = new Map<string, string>();
  for (const name of new Set([...old.defs.keys(), ...defs.keys()])) {
    if (name.includes("anonymous_")) continue;
    const [was, is] = [old.defs.get(name), defs.get(name)];
    const fields = was && is ? [...new Set([...fieldsOf(was), ...fieldsOf(is)])] : [];
    const differing = fields.filter((field) => spellOld(was![field]) !== spellNew(is![field]));
    if (!was || !is) expected.set(name, was ? "removed" : "added");
    else if (differing.length > 0) expected.set(name, differing.sort().join());
  }

  // JSON has no types and no order, and tells neither `code` from strings nor `bits` from lists.
  const ours = new Map<string, string>();
  for (const { status, record, fields } of changes.filter(
    ({ record, status }) => status !== "reordered" && record.kind === "def" && !record.isNumbered,
  )) {
    const visible = fields.filter(
      (field) =>
        field.name !== "class" &&
        field.name !== "(order)" &&
        !(
          field.isRedeclared &&
          field.old >= 0 &&
          field.current >= 0 &&
          !expected.get(record.name)?.split(",").includes(field.name)
        ),
    );
    if (status !== "changed") ours.set(record.name, status);
    else if (visible.length > 0)
      ours.set(
        record.name,
        visible
          .map((field) => field.name)
          .sort()
          .join(),
      );
  }
  const disagreements = [...new Set([...ours.keys(), ...expected.keys()])]
    .filter((name) => ours.get(name) !== expected.get(name))
    .map((name) => `${name}: ours ${ours.get(name)}; expected ${expected.get(name)}`);
  expect(disagreements.slice(0, 10)).toEqual([]);
  expect(expected.size).toBeGreaterThan(1_000);
}, 300_000);
