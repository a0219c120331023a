import { expect, test } from "vitest";
import { membersOf } from "../../../engine/tablegen/inspect/meaning/members/members.ts";
import { recordsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { chosenTargets, openRoot, tblgenArguments } from "./targets.ts";
import { llvm21, outputOf } from "./tools.ts";

const targets = chosenTargets().filter(({ target }) => ["ARM", "Mips", "PowerPC", "RISCV", "X86"].includes(target));
if (targets.length === 0) test.skip("none of the chosen roots is a target whose features are compared");

const BITS = String.raw`\{ \{ \{ ([^}]*)\} \} \}`;

test.for(targets)("the features of $target's processors are those that the backend's tables lead to", (root) => {
  const code = outputOf(llvm21("llvm-tblgen"), ["-gen-subtarget", ...tblgenArguments(root)], { cwd: root.tree });
  const enumeration = code.slice(code.indexOf("enum {"), code.indexOf("NumSubtargetFeatures"));
  const features = Array.from(enumeration.matchAll(/(\w+) = \d+/g), ([, name]) => name);
  const featuresIn = (list: string) => {
    const words = Array.from(list.matchAll(/0x\w+?(?=ULL)/g), ([word]) => BigInt(word));
    return features.filter((_, bit) => (words[bit >> 6] >> BigInt(bit % 64)) & 1n);
  };
  const implied = new Map(
    Array.from(code.matchAll(new RegExp(String.raw`", \w+::(\w+), ${BITS}`, "g")), ([, name, list]) => [
      name,
      featuresIn(list),
    ]),
  );
  const closureOf = (list: string) => {
    const all = new Set(featuresIn(list));
    for (const feature of all) for (const next of implied.get(feature) ?? []) all.add(next);
    return [...all].sort();
  };
  const expected = new Map(
    Array.from(code.matchAll(new RegExp(String.raw`\{ "([^"]*)", ${BITS}, ${BITS}`, "g")), ([, name, own, tuning]) => [
      name,
      [own, tuning].map(closureOf),
    ]),
  );

  const database = openRoot(root);
  const records = recordsOf(database);
  const processors = records.defsOf("Processor");
  expect(processors.length).toBeGreaterThan(10);
  for (const processor of processors) {
    const name = records.text(processor, "Name") ?? "";
    const lists = membersOf(database, processor, undefined).map(({ routes }) => [...routes.keys()].sort());
    expect(lists, name).toEqual(expected.get(name));
  }
});
