import { expect, test } from "vitest";
import { mnemonicsOf } from "../../../engine/tablegen/inspect/meaning/names/spellings.ts";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { ask, databaseOf } from "../table/databases.ts";
import { BASE, TOY, toyFiles } from "./target.ts";

const FLAGS = `
class OptionKind; def KIND_FLAG : OptionKind; def KIND_JOINED : OptionKind;
class Option<string name, OptionKind kind> { list<string> Prefixes = ["-", "--"]; string Name = name; OptionKind Kind = kind; }
def no_alias : Option<"fno-alias", KIND_FLAG>; def std_EQ : Option<"std=", KIND_JOINED>;
class DiagGroup<string name, list<DiagGroup> groups = []> { string GroupName = name; list<DiagGroup> SubGroups = groups; }
class Diagnostic<DiagGroup group> { DiagGroup Group = group; }
def mtune_EQ : Option<"mtune=", KIND_JOINED>;
class Target; def ToyTarget : Target;
class Dialect { string name = "acme"; } def Acme : Dialect;
class Op { Dialect opDialect = Acme; string opName = "mul"; } def MulOp : Op;
class TypeDef { Dialect dialect = Acme; string mnemonic = "tile"; } def Tile : TypeDef;
def Unused : DiagGroup<"unused">; def Most : DiagGroup<"most", [Unused]>; def All : DiagGroup<"all", [Most]>;
def warn_unused : Diagnostic<Unused>; def warn_other : Diagnostic<DiagGroup<"other">>;
`;
const toy = await databaseOf(toyFiles(FLAGS));
const found = (text: string) => ask(toy, "searchSpelled", { text }).matches.map(({ record }) => record.name);

test.each([
  ["vadd.vv", ["VADD", "PseudoVADD"]],
  ["VADD.V", ["VADD", "PseudoVADD"]],
  ["toy-1", ["Toy1", "TuneFast"]],
  ["-mcpu=toy-1", ["Toy1", "TuneFast"]],
  ["+d", ["FeatureD"]],
  ["a3", ["R3"]],
  ["Toy::ADD", ["ADD"]],
  ["llvm::Toy::GPRRegClassID", ["GPR"]],
  ["ToyTarget::FeatureV", ["FeatureV"]],
  ["Toy::FeatureV", []],
  ["-mattr=-d", ["FeatureD"]],
  ["-mtune=alias", ["mtune_EQ"]],
  ["vadd.vv v1, v2, v3", ["VADD", "PseudoVADD"]],
  ["both r1, r2", ["ONE_a", "ONE_b", "TWO_a", "TWO_b"]],
  ["-Werror=unused", ["Unused"]],
  ["a.c:3:7: error: unused variable 'x' [-Werror,-Wunused]", ["Unused"]],
  ["Other::ADD", []],
  ["llvm.toy.orc.b", ["int_toy_orc_b"]],
  ["@llvm.toy.orc.b.i32(i32 %x)", ["int_toy_orc_b"]],
  ["llvm.toy.orc.bb", []],
  ["Intrinsic::toy_orc_b", ["int_toy_orc_b"]],
  ["-fno-alias", ["no_alias"]],
  ["--std=c++17", ["std_EQ"]],
  ["-fno-aliasing", []],
  ["-Wno-unused", ["Unused"]],
  ["%0 = acme.mul %a, %b : i32", ["MulOp"]],
  ['"acme.mul"(%a, %b)', ["MulOp"]],
  ["!acme.tile<4x4>", ["Tile"]],
  ["some words", ["Note"]],
])("%s finds %j", (text, names) => expect(found(text)).toEqual(names));

test.each([
  ["/build/My Files/Toy.td:9:5: error: RegisterClass is empty", ["NoR0"]],
  ["C:\\src\\Toy.td:14:1: error: In ADD: bad", ["ADDI", "ADD"]],
  ["Toy.td:25:3: error: bad", ["ONE_b", "TWO_b"]],
  [
    "Included from x.td:1: Toy.td:25:3: error: bad   def _b  ^ Toy.td:27:1: note: instantiated from multiclass",
    ["TWO_b"],
  ],
  ["Toy.td:3:20: error: register R4 is odd", ["R4"]],
  ["Toy.td:29:3: error: bad", ["Note"]],
  ["Toy.td:999:1: error: bad", []],
  ["Other.td:9:5: error: bad", []],
])("the error %s leads to %j", (text, names) => expect(found(text)).toEqual(names));

test.each([
  ["add{l}\t{$src, $dst|$dst, $src}", ["addl", "add"]],
  ["{cltd|cdq}", ["cltd", "cdq"]],
  ["add${s}${p}\t$Rd", ["add", "add"]],
  ["add{\t$Rd.8b|.8b\t$Rd}", ["add", "add.8b"]],
  ["$Rd32 = mpyi($Rs32,$Rt32)", ["mpyi", "mpyi"]],
  ["# a comment", ["", ""]],
])("the mnemonics of %j", (assembly, mnemonics) => expect(mnemonicsOf(assembly)).toEqual(mnemonics));

test("the commands take those names, and refuse what they cannot answer", async () => {
  const file = tree({ "Toy.td": `${TOY}def Bad : RegisterClass<(and GPR)>;${FLAGS}`, "base.td": BASE })("Toy.td");
  const json = async (command: string, ...words: string[]) =>
    JSON.parse((await runCli([command, file, ...words, "--json"])).stdout);
  expect(await json("members", "Pairs", "toy-1", "-Wall", "ADD.Defs")).toMatchObject([
    { record: "Pairs", members: ["D0", "D1", "R1_R2", "R3_R4"], routes: { R1_R2: ["Odd"] } },
    { record: "Toy1", members: ["FeatureV", "FeatureD", "FeatureF"], tuneFeatures: ["TuneFast"] },
    { record: "All", members: ["Most", "Unused"], diagnostics: ["warn_unused"] },
    { record: "ADD", field: "Defs", members: ["D0", "R0", "R1"] },
  ]);
  expect(await json("members", "FeatureF", "--reverse")).toMatchObject([{ members: ["Toy1", "FeatureD", "FeatureV"] }]);
  expect((await json("find", "vadd.vv"))[0]).toMatchObject({ record: "VADD", kind: "instruction", line: 15 });
  expect((await runCli(["show", file, "d0"])).stdout).toMatch(/^Sub-registers \(2\)\n +R0 +Toy.td:5 +at lo$/m);
  for (const [words, message] of [
    [["Bad"], "Toy.td:30: in Bad.MemberList: in 'and', it needs exactly two sets"],
    [["R0", "--reverse"], "in Bad.MemberList"],
    [["Note"], "'Note' is no set, processor or group"],
    [["Note.Size"], "'Size' is of type int"],
    [["both"], "'both' can be any of ONE_a, ONE_b, TWO_a, TWO_b"],
    [["GPRR"], "did you mean 'GPR'"],
  ] as const) {
    const failure = { code: 1, stdout: "", stderr: expect.stringContaining(message) };
    expect(await runCli(["members", file, ...words])).toMatchObject(failure);
  }
});
