import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";

const SOURCE = `def ins; def Reg; def Mod; def Other;
class Type { bit isFP = false; }
def f32 : Type { let isFP = true; }
class Ins<int count, bit hasMod, dag rest> {
  dag ret = !if(!eq(count, 0), (ins),
            !if(!eq(count, 1), (ins Reg:$a),
            !con(rest, !if(hasMod, (ins Mod:$mod), (ins)))));
}
class Inst<Type type> { dag In = Ins<2, type.isFP, (ins Other:$b)>.ret; int Size = 4; }
def FMA : Inst<f32>;
`;

const explain = (...words: string[]) => runCli(["explain", "-", ...words], SOURCE);
const linesOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .replaceAll("<stdin>:", "line ")
    .split("\n")
    .map((line) => line.trim().replace(/ +/g, " "));

test("--part prints only what supplied the part, and the conditions that let it through", async () => {
  expect(linesOf(await explain("FMA.In", "--part", "$mod"))).toEqual([
    "FMA.In[1] = Mod:$mod",
    "supplied by line 7 Mod:$mod",
    "through line 9 In ← Ins<…>.ret at line 5",
    "because line 5 these are false: !eq(count, 0); !eq(count, 1)",
    "because line 7 hasMod is true, from f32.isFP at line 3",
  ]);
  expect(linesOf(await explain("FMA.In", "--part", "$mod", "--all"))).toContain(
    "because line 6 !eq(count ‹2›, 1) is false",
  );
});

test("--part --json has the usual keys, for that part alone", async () => {
  const [{ value, writes, inputs, steps, parts }] = JSON.parse(
    (await explain("FMA.In", "--part", "$mod", "--json")).stdout,
  );
  expect(value).toBe("(ins Other:$b, Mod:$mod)");
  expect(writes).toMatchObject([{ line: 9, wins: true }]);
  expect(inputs.map(({ name, final }) => `${name} = ${final}`)).toEqual([
    "Ins<…>.ret = (ins Other:$b, Mod:$mod)",
    "count = 2",
    "hasMod = 1",
    "f32.isFP = 1",
  ]);
  expect(steps.map(({ kind }) => kind)).toEqual(["supplier", "through", "condition", "condition"]);
  expect(parts).toMatchObject([{ part: "[1]", supplier: { text: "Mod:$mod", line: 7 } }]);
  expect(parts[0].conditions.at(-1)).toMatchObject({
    text: "hasMod",
    verdict: "is true",
    cause: { name: "f32.isFP", line: 3 },
  });
});

test.each([
  [["FMA.In", "--part", "$a"], 1, "has no part '$a': name an operand"],
  [["FMA.Size", "--part", "[0]"], 1, "only a dag, a list, a string and bits have parts"],
  [["FMA", "--part", "$mod"], 1, "--part is about a field"],
  [["FMA.In", "--part", "$mod", "--step", "1"], 2, "--part cannot be used with --step"],
])("explain %j is refused", async (words, code, message) => {
  expect(await explain(...words)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
});
