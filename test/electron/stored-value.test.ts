import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { readStored, updateStored } from "../../electron/settings/stored-value.ts";

const layout = v.object({
  sizes: v.record(v.string(), v.number()),
  hidden: v.array(v.picklist(["side", "source"])),
  tab: v.string(),
});
const START = { sizes: {}, hidden: [], tab: "defs" };
const list = v.array(v.object({ name: v.string(), columns: v.optional(v.array(v.string()), []) }));

test("each field, key and item is read alone, and written back if it was not", () => {
  const stored = { sizes: { a: 1, b: "wide", c: 3 }, hidden: ["console", "side"], tab: 4, newer: true };
  expect(readStored(layout, stored, START)).toEqual({ sizes: { a: 1, c: 3 }, hidden: ["side"], tab: "defs" });
  expect(updateStored(layout, stored, START, { sizes: { a: 2 }, hidden: ["source"], tab: "defs" })).toEqual({
    sizes: { a: 2, b: "wide" },
    hidden: ["source", "console"],
    tab: 4,
    newer: true,
  });
});

test("a value that is no list is kept as an entry", () => {
  expect(updateStored(list, "note", [], [{ name: "a", columns: [] }])).toEqual([{ name: "a", columns: [] }, "note"]);
  expect(readStored(list, { name: "lone" }, [])).toEqual([{ name: "lone", columns: [] }]);
});

test("whatever a list holds, adding an entry keeps all of it, and removing the readable ones keeps the rest", () => {
  const junk = fc.jsonValue({ maxDepth: 1 });
  const entry = fc.oneof(junk, fc.record({ name: fc.oneof(fc.constantFrom("a", "b"), junk), columns: junk }));
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  fc.assert(
    fc.property(fc.array(entry), (stored) => {
      const added = { name: "added", columns: ["Size"] };
      const next = [added, ...readStored(list, stored, [])];
      const updated = updateStored(list, stored, [], next);
      expect(sorted(updated)).toEqual(sorted([added, ...stored]));
      expect(readStored(list, updated, [])).toEqual(next);
      expect(updateStored(list, stored, [], [])).toEqual(stored.filter((item) => typeof item?.name !== "string"));
    }),
    { seed: 1, numRuns: 200 },
  );
});
