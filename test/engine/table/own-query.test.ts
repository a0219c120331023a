import { expect, test } from "vitest";
import { open } from "../source/open.ts";

const HEADER = { "/p/include/Base.td": "class I; def FromHeader : I; multiclass M { def _m : I; }" };
const BASE = 'include "/p/include/Base.td"\n';
const TARGET = {
  "/p/lib/T.td": `${BASE}include "/p/lib/Formats.td"\ninclude "/p/lib/my parts/T.td"\ndef Last;`,
  "/p/lib/Formats.td": "class F;",
  "/p/lib/my parts/T.td": "defm Part : M;",
  ...HEADER,
};

test.each<[string, Record<string, string>, string | undefined, string, string[]]>([
  ["a root", TARGET, undefined, "is:local", ["Last", "Part_m"]],
  ["a part of one", TARGET, "/p/lib/my parts/T.td", 'file:"my parts/T.td"', ["Part_m"]],
  ["a part without defs", TARGET, "/p/lib/Formats.td", "is:local", ["Last", "Part_m"]],
  ["a root beside its header", { "/p/include/Ops.td": `${BASE}def Op;`, ...HEADER }, undefined, "file:Ops.td", ["Op"]],
  ["a root without defs", { "/p/lib/T.td": `${BASE}class C;`, ...HEADER }, undefined, "", ["FromHeader"]],
  ["a root without headers", { "/p/a.td": "def A;" }, undefined, "", ["A"]],
  [
    "a class named local",
    { "/p/lib/T.td": `${BASE}class local; def A;`, ...HEADER },
    undefined,
    "",
    ["A", "FromHeader"],
  ],
])("%s opens on its own records", (_, files, opened, query, names) => {
  const { ask, root } = open(files);
  expect(ask("ownQuery", { opened: opened ?? root })).toBe(query);
  // The first screen has a shortcut, which a trailing space avoids.
  for (const text of [query, `${query} `]) {
    const { total, rows } = ask("defPage", { view: { query: text }, start: 0, count: 10 });
    expect([total, ...rows.map(({ def }) => def.name)]).toEqual([names.length, ...names]);
  }
});
