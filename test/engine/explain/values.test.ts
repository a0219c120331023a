import { describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { ask, def, open } from "./ask.ts";

const SOURCE = `class Width<int size, string unit = "b", int align = 1> { int Bits = size; string Unit = unit; int Align = align; }
class Pair<Width low> { Width Low = low; }
class Float<int sew> { int SEW = sew; }
def F16 : Float<16>;
def ins;
class Inst<int sew, bit isFP> {
  int Log = !logtwo(sew);
  string Kind = !if(!and(isFP, !eq(sew, 16)), "half", "other");
  string Size = !cond(!gt(sew, 32): "wide", !gt(sew, 8): "middle", true: "narrow");
  string Rest = !cond(!gt(sew, 32): "wide", true: "narrow");
  Pair Both = Pair<Width<sew, align = 4>>;
  dag Operands = (ins Width<sew>:$a);
  int Bits = Both.Low.Bits;
  bits<4> Open;
  bits<24> Flags = 0;
  let Flags{2...0} = Log;
  let Flags{3...5} = Log;
  let Flags{13...6} = sew;
  let Flags{17...14} = Open;
  let Flags{19...18} = 0b10;
  let Flags{23...21} = Log;
  let Flags{21} = isFP;
}
multiclass Each<Float f> { def _V : Inst<f.SEW, 1>; }
defm Add : Each<F16>;
`;

const output = async (command: string, ...words: string[]) => {
  const { stdout, stderr } = await runCli([command, "-", ...words], SOURCE);
  expect(stderr).toBe("");
  return stdout;
};

test("an input says what it came to, whose it is, and how it was given", async () => {
  expect(await output("explain", "Add_V.Log")).toContain("sew = 16  (argument of Inst, given as f.SEW)");
  const [{ inputs }] = JSON.parse(await output("explain", "Add_V.Log", "--json"));
  expect(inputs).toMatchObject([
    { name: "sew", owner: "argument of Inst", final: "16" },
    { name: "f", owner: "argument of Each", final: "F16" },
    { name: "F16.SEW", final: "16" },
  ]);
});

test.each([
  ["Kind", "!and(isFP, !eq(sew, 16)) is true: !if takes its then branch"],
  ["Size", "!gt(sew, 8) is true: !cond takes arm 2"],
  ["Rest", "no earlier condition is true: !cond takes arm 2"],
])("the branch in %s names its condition", async (field, title) => {
  expect(await output("explain", `Add_V.${field}`, "--depth", "5")).toContain(`branch: ${title}`);
});

describe("an anonymous record", () => {
  const PAIR = String.raw`Pair<Width<16, align = 4>> \(anonymous_\d\)`;
  const bareNumbers = (text: string) => text.match(/.*(?<!> \(|> is )anonymous_\d.*/g) ?? [];

  test.each(["Add_V", "Add_V.Both", "Add_V.Operands", "Add_V.Bits"])(
    "never goes by its number alone in %s",
    async (subject) => {
      const text = await output("explain", subject, "--depth", "5");
      expect(text).toMatch(/Width<16.*> \(anonymous_\d\)/);
      expect(bareNumbers(text)).toEqual([]);
    },
  );

  test("reads as Class<args> in the columns of text", async () => {
    const table = await output("query", "is:Inst", "--columns", "Both,Operands");
    expect(table).toMatch(new RegExp(String.raw`Add_V +${PAIR} +\(ins Width<16> \(anonymous_\d\):\$a\)`));
    expect(await output("query", "is:Pair", "--columns", "Low.Bits")).toMatch(new RegExp(`${PAIR} +16`));
  });

  test("keeps its name in JSON, CSV and a bare list", async () => {
    const [{ value, inputs }] = JSON.parse(await output("explain", "Add_V.Both", "Add_V.Bits", "--json")).reverse();
    expect(value).toBe("16");
    expect(inputs[0]).toMatchObject({ name: "Both", final: expect.stringMatching(/^anonymous_\d$/) });
    for (const format of ["csv", "json"])
      expect(await output("query", "is:Inst", "--columns", "Both", "--format", format)).toMatch(
        /[,"]anonymous_\d["\n]/,
      );
    expect(await output("query", "is:Pair")).toMatch(/^anonymous_\d\n$/);
  });
});

test("a slice has the number that its name came to, unless it is a literal, open, or partly replaced", async () => {
  const writes = ask(open(SOURCE), "fieldWrites", { record: def("Add_V"), field: "Flags", winners: true });
  expect(writes.map(({ slice, text, value }) => [slice, text, value])).toEqual([
    ["21", "isFP", "1"],
    ["23-22", "Log", undefined],
    ["19-18", "0b10", undefined],
    ["17-14", "Open", undefined],
    ["13-6", "sew", "0x10"],
    ["5-3", "Log", "4"],
    ["2-0", "Log", "4"],
    ["20", "0", undefined],
  ]);
  expect(await output("explain", "Add_V.Flags")).toContain("{13-6} = sew = 0x10\n");
});
