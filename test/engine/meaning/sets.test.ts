import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { finish } from "../../../engine/inspect/database.ts";
import { registerFamily } from "../../../engine/tablegen/inspect/meaning/registers/family.ts";
import { recordsOf, setsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { InstructionNames } from "../../../engine/tablegen/inspect/sets/instruction-names.ts";
import { memberName } from "../../../engine/tablegen/inspect/sets/member.ts";
import type { TableRecord } from "../../../engine/tablegen/records/record.ts";
import { ask, databaseOf, namesIn } from "../table/databases.ts";
import { pageOf, texts } from "./pages.ts";
import { BASE, toyFiles } from "./target.ts";

const toy = await databaseOf(toyFiles());

async function expand(expression: string) {
  const database = await databaseOf(toyFiles(`def S : Set<${expression}>;`));
  const { members, faults } = setsOf(database).expand(database.model.findDef("S") as TableRecord);
  return { members: [...members.keys()].map(memberName).join(" "), faults: faults.map(({ message }) => message) };
}

describe("set expressions", () => {
  test.each([
    ["(add R2, [R1, R2], R0)", "R2 R1 R0"],
    ["(sub GPR, R0, (shl GPR, 3))", "R1 R2"],
    ["(and (add R5, D0, R1), GPR)", "R5 R1"],
    ["(shl GPR, 9)", ""],
    ["(trunc NoR0, 2)", "R1 R2"],
    ["(rotl (trunc GPR, 3), 4)", "R1 R2 R0"],
    ["(rotr (trunc GPR, 3), 1)", "R2 R0 R1"],
    ["(rotl (add), 1)", ""],
    ["(decimate GPR, 3)", "R0 R3 R6"],
    ["(interleave (add R0, R1, R2), (add R7))", "R0 R7 R1 R2"],
    ['(sequence "R%u", 6, 1, 2)', "R6 R4 R2"],
    ['(sequence "R1", 0, 1000000000)', "R1"],
    ["(add Pairs)", "D0 D1 R1_R2 R3_R4"],
    ["(instrs VADD, Slow)", "VADD ADD ADDI"],
    ['(instregex "V?ADD$")', "ADD VADD"],
    ['(instregex "ADDI|VADD")', "ADDI VADD"],
    ['(instregex "^ADDI|VADD")', "ADDI PseudoVADD VADD"],
  ])("%s is %s", async (expression, members) => expect(await expand(expression)).toEqual({ members, faults: [] }));

  test.each([
    ['(sequence "R%u", 6, 9)', "in 'sequence', there is no def named 'R8'"],
    ['(sequence "R%u", 0, 1, 0)', "in 'sequence', the step must not be 0"],
    ["(decimate GPR, 0)", "in 'decimate', the number must be at least 1"],
    ["(and GPR)", "in 'and', it needs exactly two sets"],
    ["(GPR R0)", "'GPR' is no operator of sets"],
    ["(add 3)", "3 is neither a def nor a set"],
    ["(add RegisterTuples<[lo], [(add R0), (add R1)]>)", "there are 2 lists for 1 SubRegIndices"],
    ['(instregex "A[")', expect.stringContaining("is no regular expression")],
  ])("%s is a fault", async (expression, fault) => expect((await expand(expression)).faults).toEqual([fault]));

  test("each instregex without a match is a fault, and the rest count", async () => {
    expect(await expand('(instregex "DD", "VADD", "SUB")')).toEqual({
      members: "VADD",
      faults: ['instregex "DD" matches no instruction', 'instregex "SUB" matches no instruction'],
    });
  });

  test("looking only at the names that start right loses no match", async () => {
    const names = [1, 2, 3, 4].flatMap((length) =>
      Array.from({ length: 2 ** length }, (_, n) =>
        [...n.toString(2).padStart(length, "0")].map((bit) => "AB"[+bit]).join(""),
      ),
    );
    const records = recordsOf(await databaseOf(BASE + names.map((name) => `def ${name} : Instruction<"">;`).join("")));
    const instructions = new InstructionNames(records.defsOf("Instruction"), 1e6);
    const pieces = [
      "A",
      "B",
      "[AB]",
      "[^A]",
      ".",
      "A?",
      "B*",
      "A+",
      "(A|BB)",
      "(AB)?",
      "(A$|B)",
      "B{2}",
      "(A|B*)?",
      "$",
    ];
    const branch = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
    const patterns = fc.array(branch, { minLength: 1, maxLength: 2 }).map((all) => all.join("|"));
    for (const pattern of fc.sample(patterns, { seed: 17, numRuns: 400 })) {
      const expected = names.filter((name) => new RegExp(`^(${pattern})`).test(name)).sort();
      expect(instructions.matching(pattern).map(memberName), pattern).toEqual(expected);
    }
  });
});

describe("members count", () => {
  test.each([
    ["MemberList:R5", "GPR NoR0"],
    ["MemberList:R0", "GPR"],
    ["MemberList:GPR", "NoR0"],
    ["MemberList:R1_R2", "Pairs"],
    ["MemberList:/^R[67]$/", "GPR NoR0"],
    ["is:RegisterClass -MemberList:R0", "NoR0 Pairs"],
    ["Instrs:ADDI", "Slow"],
    ["uses:R5", "GPR NoR0"],
    ["uses:ADDI", "Slow"],
  ])("in %s", (query, names) => expect(namesIn(toy, { query })).toBe(names));

  test("in Used by, apart from the sets that take the def out", () => {
    const { rows } = ask(toy, "usedBy", { record: { kind: "def", name: "R0" }, start: 0, count: 20 });
    expect(rows.map((row) => (row.kind === "use" ? row.user.name : row.key))).toEqual([
      "Register.SubRegs",
      "D0",
      "RegisterClass.MemberList",
      "GPR",
      "RegisterClass.MemberList left out",
      "NoR0",
    ]);
  });
});

describe("pages", () => {
  test("a member leads to the line of the set that brought it", () => {
    const [{ facts }] = pageOf(toy, "NoR0");
    expect(texts(pageOf(toy, "NoR0")).Members[0]).toBe("R1 (through GPR)");
    expect(facts[0].source).toMatchObject({ record: { name: "GPR" }, field: "MemberList", location: { line: 8 } });
  });

  test("a register has its classes and the registers around it, tuples too", () => {
    expect(texts(pageOf(toy, "R1"))).toEqual({
      "Register classes": ["GPR", "NoR0 (through GPR)"],
      "Super-registers": ["D0 (at hi)", "R1_R2 (at lo)", "D0_D1 (at hi of first, through D0)"],
    });
  });

  test("only a register that is nothing but its parts gets the tuples inside it", async () => {
    const database = await databaseOf(
      toyFiles('def Wide : Register<"w"> { let SubRegs = [D0, D1]; let SubRegIndices = [first, second]; }'),
    );
    const family = finish(database.slowIndex(registerFamily));
    const [tuple] = family.registers.filter((each) => memberName(each) === "R1_R2");
    expect([...family.superRegisters(tuple).keys()].map(memberName)).toEqual(["D0_D1"]);
  });

  test("a class with a fault is not said to lack a register", async () => {
    const database = await databaseOf(toyFiles('def Bad : RegisterClass<(sequence "R%u", 0, 8)>;'));
    expect(texts(pageOf(database, "R1"))["Register classes"]).toContain("Bad (not known: the set has a fault)");
    expect(pageOf(database, "Bad")[0].facts).toMatchObject([{ isWarning: true, source: { location: { line: 30 } } }]);
  });

  test("features are followed in both directions", () => {
    expect(texts(pageOf(toy, "Toy1"))).toEqual({
      Features: ["FeatureV", "FeatureD (through FeatureV)", "FeatureF (through FeatureV → FeatureD)"],
      "Tuning features": ["TuneFast"],
    });
    expect(texts(pageOf(toy, "FeatureF"))).toEqual({
      "Implied by": ["FeatureD", "FeatureV (through FeatureD)"],
      "In the features of": ["Toy1 (through FeatureV → FeatureD)"],
    });
  });

  test("any list of records is flattened, in both directions", () => {
    const flattened = ask(toy, "flattened", { record: { kind: "def", name: "ADD" }, field: "Defs" });
    expect(texts([flattened])).toEqual({ "Defs, then SubRegs": ["D0", "R0 (through D0)", "R1 (through D0)"] });
    expect(texts(ask(toy, "flattenedHolders", { kind: "def", name: "R0" }))).toEqual({
      "In Defs": ["ADD (through D0)"],
      "In SubRegs": ["D0"],
    });
  });

  test("a view applies only to defs of the shared classes", () => {
    const titleOf = (name: string, kind: "def" | "class" = "def") => ask(toy, "meaningTitle", { kind, name }).title;
    expect([titleOf("GPR"), titleOf("Note"), titleOf("RegisterClass", "class")]).toEqual([
      "Members",
      undefined,
      undefined,
    ]);
  });
});
