import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";

const ROOT = join(import.meta.dirname, "../../..");
const EXAMPLE = join(ROOT, "assets/example/Finch.td");

const run = (command: string, source: string, ...words: string[]) => runCli([command, "-", ...words], source);

async function json(command: string, source: string, ...words: string[]) {
  const { code, stdout, stderr } = await run(command, source, ...words, "--json");
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

const everyStep = (steps) => steps.flatMap((step) => [step, ...everyStep(step.steps)]);

const LADDER = `class Inst<int cost> { int Cost = cost; bits<4> Word; int Twice = !mul(Cost, 2); }
multiclass Pair<int n> {
  def _a : Inst<n> { let Cost = 9; let Word{3...2} = 0b10; let Word{2...0} = 0; }
}
let Cost = !add(1, 2) in
defm Op : Pair<5>;
`;

describe("explain --json", () => {
  test("has one object for each operand, with its origin, writes and steps", async () => {
    const [cost, word] = await json("explain", LADDER, "Op_a.Cost", "Op_a.Word");
    expect(cost).toMatchObject({
      record: "Op_a",
      field: "Cost",
      value: "3",
      origin: [
        { kind: "defm", name: "Op", line: 6 },
        { kind: "def", name: "_a", line: 3 },
      ],
      writes: [
        { kind: "let", line: 5, text: "!add(1, 2)", wins: true, bits: null },
        { kind: "let", line: 3, text: "9", wins: false },
        { kind: "declaration", line: 1, text: "cost", wins: false },
      ],
    });
    expect(cost.steps.at(-1).after).toBe("3");
    expect(word).toMatchObject({
      value: "{ 1, 0, 0, 0 }",
      writes: [
        { bits: [2, 1, 0], wins: true },
        { bits: [3, 2], winningBits: [3], wins: true },
        { kind: "declaration", wins: false },
      ],
    });
  });

  test("steps chain in TableGen's own spelling, at every level", async () => {
    const { stdout } = await runCli(["explain", EXAMPLE, "SUB32ri_S.Inst", "PseudoADD32rr_WIDE.BaseInstr", "--json"]);
    for (const { steps, value } of JSON.parse(stdout)) {
      expect(steps.at(-1).after).toBe(value);
      for (const siblings of [steps, ...everyStep(steps).map((step) => step.steps)]) {
        expect(siblings.slice(1).map(({ before }) => before)).toEqual(siblings.slice(0, -1).map(({ after }) => after));
      }
    }
    expect(stdout).toContain("FinchInst:opcode{5}, FinchInst:opcode{4}");
  });

  test("a record alone has its origin and every field's writes", async () => {
    const [record] = await json("explain", LADDER, "Op_a");
    expect(record).toMatchObject({
      field: null,
      namePieces: [
        { text: "Op", line: 6 },
        { text: "_a", line: 3 },
      ],
    });
    expect(record.fields.map(({ field, value, writes }) => [field, value, writes.length])).toEqual([
      ["Cost", "3", 3],
      ["Word", "{ 1, 0, 0, 0 }", 3],
      ["Twice", "6", 1],
    ]);
  });

  test("--timeline adds the events and the final pass", async () => {
    const [{ timeline, finalPass }] = await json("explain", LADDER, "Op_a", "--timeline");
    expect(timeline.map(({ kind }) => kind).join(" ")).toBe("begin inherit let let let substitute let finish");
    expect(finalPass).toEqual([{ field: "Twice", needs: ["Cost"], changed: true }]);
  });
});

describe("explain", () => {
  test("prints the winner first, the inputs, and the steps that change something", async () => {
    const { stdout } = await run("explain", LADDER, "Op_a.Cost", "Op_a.Twice");
    const lines = stdout.split("\n").map((line) => line.trim().replace(/\S*<stdin>|-(?=:\d)/g, ""));
    expect(lines[0]).toBe("Op_a.Cost = 3");
    expect(lines.filter((line) => /^(wins|loses) /.test(line))).toEqual([
      "wins   :5  !add(1, 2)",
      "loses  :3  9",
      "loses  :1  cost",
      "wins   :1  !mul(Cost, 2)",
    ]);
    expect(stdout).toContain("A let around a defm is applied after everything inside the multiclass.");
    expect(lines[lines.indexOf("Inputs") + 1]).toBe(":5  Cost = 3  (field of this record)");
    expect(lines).toContain("before  !mul(3, 2)");
    expect(stdout).not.toContain("substitute:");
    expect((await run("explain", LADDER, "Op_a.Cost", "--all")).stdout).toContain("substitute: defm Op : Pair");
  });

  test("tells names with dots, and a class from a def of its name", async () => {
    const source = `class C<int n> { int b = n; }\ndef a : C<1>;\ndef "a.b" : C<2>;\ndef C { int own = 3; }\n`;
    const found = await json("explain", source, "a.b", "a.b.b", "C.own", "C.b", "C", "class:C");
    expect(found.map(({ record, field, value, origin }) => [record, field, value, origin.at(-1).kind])).toEqual([
      ["a.b", null, null, "def"],
      ["a.b", "b", "2", "def"],
      ["C", "own", "3", "def"],
      ["C", "b", "C:n", "class"],
      ["C", null, null, "def"],
      ["C", null, null, "class"],
    ]);
  });

  test("names an anonymous def by its class and content, with its number second", async () => {
    const { stdout } = await run(
      "explain",
      "class C<int n> { int N = n; }\nforeach i = [7] in def : C<i>;",
      "anonymous_0",
    );
    expect(stdout).toMatch(/^def C<7> \(anonymous_0\)\n/);
    expect(stdout).toContain("foreach i = 7");
  });

  test("offers the nearest names, and still answers the other operands", async () => {
    const { code, stdout, stderr } = await run("explain", LADDER, "Op_b.Cost", "Op_a.cots", "Op_a.Twice");
    expect(code).toBe(1);
    expect(stderr).toContain("there is no def or class named 'Op_b'; did you mean 'Op_a'?");
    expect(stderr).toContain("'Op_a' has no field named 'cots'; did you mean 'Cost'?");
    expect(stdout).toMatch(/^Op_a.Twice = 6\n/);
    expect(await run("explain", LADDER, "Op_b", "Op_a", "--json")).toMatchObject({ code: 1, stdout: "" });
  });

  test("follows the record that the load failed in up to the fault", async () => {
    const source = `class R;\nclass Need<string s> { R Found = !cast<R>(s); }\ndef Broken : Need<"Nobody">;\n`;
    const { code, stdout } = await run("explain", source, "Broken.Found", "--json");
    const steps = everyStep(JSON.parse(stdout)[0].steps);
    expect(code).toBe(1);
    expect(steps.find(({ kind }) => kind === "waiting")).toMatchObject({ line: 2, after: '!cast<R>("Nobody")' });
    expect(steps.at(-1)).toMatchObject({ kind: "error", why: expect.stringContaining("'Nobody'") });
  });

  test("keeps a long fold short, and opens any part of it on request", async () => {
    const source = "def a { int N = 1200; list<int> L = !foldl([]<int>, !range(N), all, i, all # [i]); }";
    const { stdout } = await run("explain", source, "a.L");
    expect(stdout.length).toBeLessThan(10_000);
    const [, fold] = /1200 more steps inside: see --step (\S+)/.exec(stdout)!;
    const [{ steps }] = await json("explain", source, "a.L", "--step", `${fold}.3`);
    expect(steps).toMatchObject([{ kind: "round", before: "[0, 1]", after: "[0, 1, 2]" }]);

    const whole = await run("explain", source, "a.L", "--json");
    expect(whole.stdout.length).toBeLessThan(8_000_000);
    const listed = everyStep(JSON.parse(whole.stdout)[0].steps).find(({ number }) => number === fold);
    expect(listed.steps.length + listed.omittedSteps).toBe(1200);
    const [shallow] = await json("explain", source, "a.L", "--depth", "1");
    expect(everyStep(shallow.steps)).toHaveLength(shallow.steps.length);
  });

  test.each([
    [["Op_a.Cost", "--depth", "0"], 2, "--depth takes a number"],
    [["Op_a.Cost", "--step", "1."], 2, "--step takes the number of a step"],
    [["Op_a.Cost", "--step", "99.1"], 1, "there is no step 99"],
    [["Op_a", "--step", "1"], 1, "steps belong to a field"],
    [[], 2, "RECORD"],
  ])("refuses %j", async (words, code, message) => {
    expect(await run("explain", LADDER, ...words)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });

  test("explains a metadata node", async () => {
    const [node] = await json("explain", "!n = !{!0, !1}\n!0 = !{i32 1}\n!1 = !{i32 1}\n", "!1");
    expect(node).toMatchObject({ record: "!1", survivor: "!0" });
  });
});

describe("lets", () => {
  const source = `class C { int N = 0; }
multiclass M { let N = 1 in def a : C; let N = 2 in def b : C; }
let N = 2 in { defm X : M;
  let N = 3 in defm Y : M; }
multiclass Same { let N = 4 in def c : C; }
let N = 4 in defm Z : Same;
class Idle : C { let N = 5; }
`;

  test("counts each let in defs", async () => {
    const lets = await json("lets", source);
    expect(lets.map(({ line, field, wins, loses }) => [line, field, wins, loses])).toEqual([
      [2, "N", 0, 2],
      [2, "N", 0, 2],
      [3, "N", 2, 2],
      [4, "N", 2, 0],
      [5, "N", 0, 1],
      [6, "N", 1, 0],
      [7, "N", 0, 0],
    ]);
  });

  test("--never-wins tells an equal value apart, and names the writes that end up winning", async () => {
    const lets = await json("lets", source, "--never-wins");
    expect(lets.map(({ line, verdict, losesTo }) => [line, verdict, losesTo.map((rival) => rival.line)])).toEqual([
      [2, "overridden", [3, 4]],
      [2, "overridden", [3, 4]],
      [5, "equal", [6]],
      [7, "unused", []],
    ]);
  });

  test("--at lists the defs of the lets on one line", async () => {
    const { stdout } = await runCli(["lets", EXAMPLE, "--at", "FinchInstructions.td:39"]);
    expect(stdout).toContain("Wins in 0 defs, loses in 2.");
    expect(stdout).toMatch(/MUL16rr +to FinchInstructions.td:44\n +DIV16rr +to FinchInstructions.td:48\n/);
    const unknown = await runCli(["lets", EXAMPLE, "--at", "Instructions.td"]);
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("no file named 'Instructions.td'") });
  });

  test("refuses LLVM IR", async () => {
    const { code, stderr } = await run("lets", "!n = !{!0}\n!0 = !{}\n");
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("works on TableGen files") });
  });
});

describe("the manual", () => {
  test("gives the right values in each example of resolution", async () => {
    const examples = [...readFileSync(join(ROOT, "docs/resolution.md"), "utf8").matchAll(/```tablegen\n(.*?)```/gs)];
    expect(examples.length).toBeGreaterThan(0);
    for (const [, source] of examples) {
      const claims = [...source.matchAll(/^\/\/ (\S+) = (.*)$/gm)];
      const found = await json("explain", source, ...claims.map(([, operand]) => operand));
      expect(found.map(({ value }) => value)).toEqual(claims.map(([, , value]) => value));
    }
  });

  test("shows what the commands print", async () => {
    const page = readFileSync(join(ROOT, "docs/explanations.md"), "utf8");
    const sessions = [...page.matchAll(/```console\n\$ tdscope (.*?)\n(.*?)```/gs)];
    expect(sessions.length).toBeGreaterThan(0);
    for (const [, line, output] of sessions) {
      const words = line.split(" ").map((word) => (word === "Finch.td" ? EXAMPLE : word));
      expect((await runCli(words)).stdout).toBe(output);
    }
  });
});
