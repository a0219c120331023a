import { describe, expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { runCli } from "../cli/run-cli.ts";
import { openTableGen } from "../open.ts";
import { ask } from "../table/databases.ts";
import { pageOf, texts } from "./pages.ts";
import { SCHEDULED } from "./scheduled-target.ts";

interface Entry {
  instruction: string;
  cpu: string;
  variants: { when: string | null; latency: number | null; microOps: number | null }[];
  reason?: string;
  caveats: string[];
}

const open = (more = "") => openTableGen("a.td", { reader: new MemoryReader({ "a.td": SCHEDULED + more }) });
const run = (words: string[], more = "") => runCli([words[0], "-", ...words.slice(1)], SCHEDULED + more);
const entries = async (words: string[], more = "") =>
  JSON.parse((await run(["sched", ...words, "--json"], more)).stdout) as Entry[];
const entry = async (name: string, cpu: string, more = "") => (await entries([name, "--cpu", cpu], more))[0];
const onBig = (name: string, more: string) => entry(name, "big-1", `let SchedModel = BigModel in { ${more} }`);
const numbers = ({ variants }: Entry) => variants.map(({ when, latency, microOps }) => [when, latency, microOps]);

describe("a model", () => {
  test("adds up a sequence behind an alias", async () => {
    const resources = [{ name: "ALU", cycles: 6 }];
    expect((await entry("mul", "big-latest")).variants).toMatchObject([{ latency: 8, microOps: 4, resources }]);
  });

  test("takes the slowest operand of an ItinRW", async () => {
    expect(await entry("LOAD", "big-1")).toMatchObject({
      from: { kind: "ItinRW" },
      variants: [{ latency: 4, microOps: 2 }],
    });
  });

  test("lists each case of a variant, and what the InstRW overrode", async () => {
    const xor = await entry("XOR", "big-1");
    expect(numbers(xor)).toEqual([
      ["IsZero", 0, 1],
      ["otherwise", 1, 1],
    ]);
    expect(xor).toMatchObject({ from: { kind: "InstRW" }, overridden: [{ kind: "SchedRW", list: ["WriteALU"] }] });
  });

  test("decides a predicate once for all the writes", async () => {
    const twice = await onBig("NOP", "def : InstRW<[Idiom, Idiom], (instrs NOP)>;");
    expect(numbers(twice)).toEqual([
      ["IsZero", 0, 2],
      ["otherwise", 1, 2],
    ]);
  });

  test("decides a test of the opcode for each instruction", async () => {
    const more = `def V : SchedWriteVariant<[SchedVar<MCSchedPredicate<CheckOpcode<[ADD]>>, [Slow]>, SchedVar<NoSchedPred, [Fetch]>]>;
      let SchedModel = BigModel in def : InstRW<[V], (instrs ADD, NOP)>;`;
    const both = await entries(["NOP", "ADD", "--cpu", "big-1"], more);
    expect(both.map(numbers)).toEqual([[[null, 4, 1]], [[null, 3, 1]]]);
  });

  test.for([
    [0, 7],
    [1, 4],
  ])("with Variadic = %i, two selected writes take %i cycles", async ([isVariadic, latency]) => {
    const more = `def V : SchedWriteVariant<[SchedVar<NoSchedPred, [Slow, Fetch]>]> { let Variadic = ${isVariadic}; }
      def : InstRW<[V], (instrs NOP)>;`;
    expect(numbers(await onBig("NOP", more))).toEqual([[null, latency, 2]]);
  });

  test.for([
    [-2, 5],
    [2, 3],
  ])("a read advance of %i gives the latency %i", async ([cycles, latency]) => {
    const more = `def : InstRW<[Slow, SchedReadAdvance<${cycles}>], (instrs NOP)>;`;
    expect(numbers(await onBig("NOP", more))).toEqual([[null, latency, 1]]);
  });

  test.for([
    ["def W : SchedWriteRes<[], 1> { let Unsupported = 1; }", "unsupported"],
    ["def W : WriteSequence<[WriteMul], 1000000000>;", "steps to expand"],
    ["def W : WriteSequence<[Slow]>; def : SchedAlias<Slow, W>;", "W leads back to itself"],
    ["def W : WriteSequence<[WriteALU]>; def : WriteRes<WriteALU, [], 2>;", "more than one WriteRes for WriteALU"],
    ["def W : WriteSequence<[SchedWrite<>]>;", "no WriteRes or SchedAlias"],
    ["def W : SchedWriteRes<[ALU], 1> { let ReleaseAtCycles = [1, 2]; }", "2 ReleaseAtCycles for 1"],
  ])("has no numbers for %s", async ([write, reason]) => {
    const inModel = write.replace(/(def W : WriteSequence<.*?>);/, "$1, InModel;");
    const nop = await onBig("NOP", `${inModel} def : InstRW<[W], (instrs NOP)>;`);
    expect(nop.variants).toEqual([]);
    expect(nop.reason).toContain(reason);
  });

  test("takes the first of two InstRWs, even if the second has variants", async () => {
    const more = "def : InstRW<[Slow], (instrs NOP)>; def : InstRW<[Idiom], (instrs NOP)>;";
    expect(numbers(await onBig("NOP", more))).toEqual([[null, 3, 1]]);
  });

  test("says so when two InstRWs match", async () => {
    const { caveats } = await onBig("XOR", "def : InstRW<[Slow], (instrs XOR)>;");
    expect(caveats).toEqual(["2 InstRWs match it, which the backend refuses"]);
  });
});

test("an itinerary gives the cycle of the output, or else that of its stages", async () => {
  expect(numbers(await entry("ADD", "old"))).toEqual([[null, 2, 1]]);
  const resources = [
    { name: "Pipe|Port", start: 0, cycles: 2 },
    { name: "Port", start: 1, cycles: 4 },
  ];
  expect((await entry("LOAD", "old")).variants).toEqual([{ when: null, latency: 5, microOps: null, resources }]);
});

describe("tdscope sched", () => {
  test("says for each processor why it has no numbers", async () => {
    expect((await entries(["NOP"])).map(({ cpu, variants, reason }) => [cpu, variants, reason])).toEqual([
      ["big-1", [], "the model has nothing for this instruction"],
      ["big-latest", [], "the model has nothing for this instruction"],
      ["generic", [], "no scheduling model"],
      ["old", [], "the itineraries have nothing for this instruction"],
    ]);
  });

  test("prints how the numbers come about", async () => {
    const { stdout } = await run(["sched", "XOR", "--cpu", "big-1"]);
    expect(stdout).toMatch(/latency 0 or 1, 1 µop.*from InstRW \[Idiom\].*overrides SchedRW.*if IsZero.*write Free/s);
  });

  test.for([
    [["ADD", "--cpu", "big-2"], "no processor named 'big-2'; did you mean 'big-1'"],
    [["ALU"], "'ALU' is no instruction"],
    [["ADDD"], "ADDD"],
  ] as const)("refuses %j", async ([words, message]) => {
    const { code, stderr } = await run(["sched", ...words]);
    expect(stderr).toContain(message);
    expect(code).toBe(1);
  });
});

describe("columns and queries", () => {
  const csv = async (...words: string[]) =>
    (await run(["query", ...words, "--format", "csv"])).stdout.trim().split(/\r?\n/);

  test("show and sort by a schedule", async () => {
    const columns = "latency@big-1,microOps@big-1,resources@big-1";
    expect(await csv("is:Instruction", "--columns", columns, "--sort", "latency@big-1")).toEqual([
      `name,${columns}`,
      "ADD,1,1,[ALU]",
      'LOAD,4,2,"[Mem, ALU]"',
      "MUL,8,4,[ALU]",
      'XOR,"[0, 1]",1,[ALU]',
      "NOP,,,",
    ]);
  });

  test.for([
    ["latency@big-1>3", ["LOAD", "MUL"]],
    ["latency@big-1=0", ["XOR"]],
    ["(resources@big-1:Mem or latency@old=2)", ["ADD", "LOAD"]],
    ["is:Instruction -has:latency@big-1", ["NOP"]],
  ] as const)("%s", async ([query, names]) => expect(await csv(query)).toEqual(["name", ...names]));

  test.for([
    ["latency@big-2>3", "did you mean 'latency@big-1'"],
    ["latency@generic>3", "'generic' has no scheduling model"],
    ["latency@big-1=slow", "never equals"],
  ])("%s is refused", async ([query, message]) => expect((await run(["query", query])).stderr).toContain(message));

  test("are offered by a part of the processor's name", () => {
    const offered = ask(open(), "completeColumn", { typed: "big-l" }).map(({ text }) => text);
    expect(offered).toEqual(["latency@big-latest", "microOps@big-latest", "resources@big-latest"]);
  });
});

describe("an instruction's page", () => {
  test("has its assembly, operands, encoding, aliases, patterns and schedules", () => {
    const more = `def : InstAlias<"inc $rd", (ADD GPR:$rd, 1)>; def : MnemonicAlias<"plus", "add">; def : MnemonicAlias<"x", "xor">;
      let Predicates = [HasMul] in def : Pattern<(plus GPR:$a), [(ADD GPR:$a)]>;
      def : Pattern<(null_frag GPR:$b), [(ADD GPR:$b)]>;
      class ValueType; def i8 : ValueType; def : Pattern<(plus 1), [(i8 (ADD 1))]>;
      def Twice : PatFrags<[(ADD (ADD imm))]>;
      def : Pattern<(plus imm), [(XOR (Twice imm))]>;`;
    expect(texts(pageOf(open(more), "ADD"))).toEqual({
      Assembly: ["add $rd, $rs"],
      Operands: ["$rd GPR (output)", "$rs GPR (input)"],
      Encoding: ["{ 0b1010, rd{1-0}, rs{1-0} }", "0xA0 under the mask 0xF0 (8 bits)"],
      Aliases: ["inc $rd", "plus for add"],
      "Selected by": ["(plus GPR:$a) if HasMul", "(plus 1)"],
      "A part of the result of": ["(plus imm)"],
      Schedule: ["latency 1, 1 µop (ALU)", "latency 2, 1 µop, by itinerary (Pipe)", "no scheduling model"],
    });
  });

  test("tells the syntaxes apart, and says what is left to C++", () => {
    const more = `def : AsmParserVariant<0, "att">; def : AsmParserVariant<1, "intel">;
      def MOV : Instruction<"mov{l}\\t{$rs, $rd|$rd, $rs}"> { let Predicates = [HasMul]; }`;
    expect(texts(pageOf(open(more), "MOV"))).toMatchObject({
      Assembly: ["movl $rs, $rd (att)", "mov $rd, $rs (intel)"],
      Encoding: ["no Inst field: any encoding is done in C++"],
      Predicates: ["HasMul"],
      "Selected by": ["no pattern; C++ code may select it"],
    });
  });
});
