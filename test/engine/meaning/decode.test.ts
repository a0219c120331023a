import { describe, expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { decode } from "../../../engine/tablegen/inspect/meaning/decode/decode.ts";
import { parseInput } from "../../../engine/tablegen/inspect/meaning/decode/input.ts";
import { opcodeMap } from "../../../engine/tablegen/inspect/meaning/decode/opcode-map.ts";
import { runCli } from "../cli/run-cli.ts";
import { openTableGen } from "../open.ts";
import { Random, seeds } from "../tablegen/random.ts";
import { randomEncodings, TARGET_CLASSES, TOY } from "./toy-target.ts";

const open = (text: string) => openTableGen("a.td", { reader: new MemoryReader({ "a.td": text }) });
const toy = (more = "") => open(TARGET_CLASSES + TOY + more);
const decoded = (more: string, text: string, choices = {}) =>
  finish(decode(toy(more), { text, asBytes: false, ...choices }));
const namesOf = (more: string, text: string, choices = {}) =>
  decoded(more, text, choices).candidates.map(({ record }) => record.name);
const run = (words: string[], more = "") => runCli([words[0], "-", ...words.slice(1)], TARGET_CLASSES + TOY + more);

const WIDE = `class Wide<int bytes, int pattern> : Instruction { bits<32> Inst = pattern; let Size = bytes; }`;

describe("input", () => {
  test.for(["0x00b50533", "00B50533", "0x00b5_0533", "00b5 0533", "0b00000000_10110101_00000101_00110011"])(
    "%s is a word",
    (text) => expect(parseInput(text)).toEqual({ word: 0xb50533n, width: 32 }),
  );
  test.for([
    "33 05 b5 00",
    "0x33,0x5,0xb5,0x0",
    "add a0, a0, a1 # encoding: [0x33,0x05,0xb5,0x00]",
    "\\x33\\x05\\xb5\\x00",
  ])("%s is bytes", (text) => expect(parseInput(text)).toEqual({ bytes: [0x33, 5, 0xb5, 0] }));
  test("hex that starts with 0b is hex", () =>
    expect(parseInput("0b010000")).toEqual({ word: 0x0b010000n, width: 32 }));
  test.for(["", "0x", "0xzz", "-1", "123 4567"])("'%s' is refused", (text) =>
    expect(() => parseInput(text)).toThrow("is not"),
  );
  test("half a byte is refused", () => expect(() => parseInput("330", true)).toThrow("is not bytes"));
});

describe("a word", () => {
  test("gives operands and registers", async () => {
    const { code, stdout } = await run(["decode", "0x5b", "0xad", "--json"]);
    expect(code).toBe(0);
    const register = (name: string, value: number) => ({ name, value, register: `R${value}` });
    expect(JSON.parse(stdout)).toMatchObject([
      {
        input: "0x5b",
        candidates: [{ name: "ADD", operands: [register("d", 1), register("a", 2), register("b", 3)] }],
      },
      { input: "0xad", candidates: [{ name: "LI", operands: [register("d", 2), { name: "i", value: 13 }] }] },
    ]);
    expect((await run(["decode", "0x5b"])).stdout).toMatch(/01 +01 +10 +11\n[^]*a += 2 +R2 \(r2, a2\)/);
  });

  test("ranks by fixed bits, and puts last what the disassembler lacks or may refuse", () => {
    const more = `def NOP : Fixed<0x40>; def HIDDEN : Fixed<0x40> { let isCodeGenOnly = 1; }
      def HIGH : I<(outs), (ins Upper:$b), "high $b"> { bits<2> b; let Inst = {0,1,0,0,0,0,b}; }`;
    expect(namesOf(more, "0x40")).toEqual(["NOP", "ADD", "HIDDEN", "HIGH"]);
    expect(namesOf(more, "0x42")).toEqual(["HIGH", "ADD"]);
  });

  test("is not matched by a directive's template, which uses no range either", () => {
    const more = `def INSN : I<(outs), (ins i8imm:$v), ".insn $v"> { bits<7> v; let Inst = {v, 0}; let isCodeGenOnly = 1; }`;
    expect(namesOf(more, "0x00")).toEqual([]);
    expect(finish(opcodeMap(toy(more), { range: "7-6=0", names: 0 })).state).toBe("free");
  });

  test("gathers a scattered field, with the bits that the field fixes itself", () => {
    const more = `def J : I<(outs), (ins i8imm:$t), "j"> { bits<6> t; let t{5} = 1; let Inst = {0,0,0,0,t{1},t{4...2}}; }`;
    expect(decoded(more, "0x09").candidates[0].operands).toMatchObject([{ name: "t", value: 0b100110 }]);
  });

  test("names a register by the low bits of its number, but none that C++ encodes", () => {
    const more = `def odd : Operand<i8> { let EncoderMethod = "encodeOdd"; RegisterClass RegClass = GPR; }
      def X : I<(outs), (ins Upper:$a, odd:$b), "x"> { bits<1> a; bits<2> b; let Inst = {0,0,0,0,0,a,b}; }`;
    expect(decoded(more, "0x05").candidates[0].operands).toMatchObject([
      { name: "a", register: { name: "R3" } },
      { name: "b", register: undefined, method: "encodeOdd" },
    ]);
  });

  test("may differ in SoftFail bits, with a note", () => {
    const [only] = decoded("def X : Fixed<2> { let SoftFail = 1; }", "0x03").candidates;
    expect(only).toMatchObject({ record: { name: "X" }, notes: [expect.stringContaining("bit 0, which SoftFail")] });
  });

  test("may be handed on by a decoder in C++", () => {
    const more = (method: string) => `def RET : Fixed<0x0f>;
      def X : I<(outs), (ins i8imm:$c, i8imm:$r), "x"> { bits<4> c; bits<2> r; let Inst = {0,0,r,c}; let DecoderMethod = "${method}"; }`;
    expect(namesOf(more("decodeX"), "0x1f")).toEqual(["X", "RET"]);
    expect(namesOf(more("decodeX"), "0x1e")).toEqual(["X"]);
    expect(namesOf(more(""), "0x1f")).toEqual(["X"]);
  });

  test("is reversed where the target numbers its bits from the top", () => {
    const text = TARGET_CLASSES + TOY.replace("InstrInfo;", "InstrInfo { let isLittleEndianEncoding = 1; }");
    expect(
      finish(decode(open(`${text} def X : Fixed<0x30>;`), { text: "0x0c", asBytes: false })).candidates,
    ).toMatchObject([{ record: { name: "X" } }]);
  });

  test("that matches nothing gives the nearest misses", async () => {
    expect(decoded("", "0xfe")).toMatchObject({
      candidates: [],
      misses: [
        { record: { name: "HALT" }, differsIn: "bit 0" },
        { record: { name: "ADD" }, differsIn: "bit 7" },
        { record: { name: "LI" }, differsIn: "bit 6" },
      ],
    });
    expect((await run(["decode", "0xfe"])).stdout).toContain("no instruction has these fixed bits");
  });

  test("has the width of its digits, and another only if that gives nothing", () => {
    const more = `${WIDE} def W : Wide<2, 0xff>; def V : Wide<2, 0x01>;`;
    expect(["0xff", "0x00ff", "0x01", "0x005b"].map((text) => namesOf(more, text))).toEqual([
      ["HALT"],
      ["W"],
      ["V"],
      ["ADD"],
    ]);
    expect(() => decoded(more, "0x123456")).toThrow("has 21 bits, too many: instructions here have 8 or 16");
  });
});

test("bytes are tried in each order, unless one is chosen", async () => {
  const text = `${TARGET_CLASSES} ${WIDE}
    def L : Wide<4, 0x04030201>; def B : Wide<4, 0x01020304>; def M : Wide<4, 0x02010403>; def H : Wide<2, 0x0201>;
    def G : Wide<2, 0x0102>;`;
  const found = async (...words: string[]) =>
    JSON.parse((await runCli(["decode", "-", "--json", "--bytes", ...words], text)).stdout).flatMap(
      ({ candidates }: { candidates: { name: string; order: string }[] }) =>
        candidates.map(({ name, order }) => `${name} ${order}`),
    );
  expect(await found("01020304")).toEqual(["L little", "H little", "B big", "M mixed"]);
  expect(await found("01", "02", "03", "04", "--order", "big")).toEqual(["B big", "G big"]);
});

test.for([
  ["def X;", "there are no instructions here"],
  [`${TARGET_CLASSES} def X : Instruction { let Size = 1; }`, "no Inst field"],
  [`${TARGET_CLASSES} def X : Instruction { dag Inst = (ins 1); }`, "of variable length"],
  [`${TARGET_CLASSES} def X : Instruction { bits<8> Inst = 1; let Size = 0; }`, "no fixed words"],
])("a database without fixed encodings says so, %#", async ([text, reason]) => {
  for (const words of [
    ["decode", "-", "0x01"],
    ["opcodes", "-"],
  ]) {
    expect(await runCli(words, text)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(reason) });
  }
});

describe("a range", () => {
  test("is split where most instructions fix their bits", async () => {
    expect((await run(["opcodes"])).stdout).toMatch(
      /7-6 .*\n00 +free\n01 +full +ADD\n10 +full +LI\n11 +2% used +HALT\n$/,
    );
    expect(JSON.parse((await run(["opcodes", "Inst{7-5}=7", "--by", "0", "--json"])).stdout)).toMatchObject({
      share: 1 / 32,
      rows: [
        { range: "7-5=0b111 0=0b0", state: "free", instructions: [] },
        { range: "7-5=0b111 0=0b1", state: "partly", instructions: ["HALT"] },
      ],
    });
  });

  test.for([
    [["8=1"], "there is no bit 8"],
    [["1-0=4"], "4 does not fit"],
    [["1-0=1 0=0"], "contradicts"],
    [["rd=1"], "is not a run of bits"],
    [["7-6=1", "--by", "6-5"], "already fixes"],
    [["--width", "16"], "have 8 bits, not 16"],
    [["--namespace", "Other"], "no instruction is in the decoder namespace"],
  ] as const)("%s is refused", async ([words, message]) => {
    expect(await run(["opcodes", ...words])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  });

  test.for([
    ["low", "{?,?,?,?,?,?,?,0}", "0=0", "full", []],
    ["high", "{0,?,?,?,?,?,?,?}", "15=0", "full", []],
    ["neither", "{?,?,?,0,?,?,?,?}", "15=0", "free", [8]],
  ] as const)("counts a shorter instruction at the %s end", ([, bits, range, state, uncounted]) => {
    const text = `${TARGET_CLASSES} ${WIDE} def LONG : Wide<2, 0x8001>;
      def PSEUDO : Instruction { bits<8> Inst = {?,?,0,?,?,?,?,?}; let Size = 1; let isCodeGenOnly = 1; }
      def SHORT : Instruction { bits<8> Inst = ${bits}; let Size = 1; }`;
    expect(finish(opcodeMap(open(text), { range, width: 16, names: 0 }))).toMatchObject({ state, uncounted });
  });

  test("is used by just the words that match some pattern", () => {
    for (const seed of seeds(40)) {
      const text = randomEncodings(new Random(seed));
      const patterns = [...text.matchAll(/\{(.*?)\}/g)].map(
        ([, bits]) => new RegExp(bits.replaceAll(",", "").replaceAll("?", ".")),
      );
      const words = Array.from({ length: 64 }, (_, word) => word.toString(2).padStart(8, "0"));
      const used = words.filter((word) => patterns.some((pattern) => pattern.test(word)));
      const { share, rows } = finish(opcodeMap(toy(text), { range: "7-6=0", by: "5-4", names: 0 }));
      expect(64 * share, text).toBe(used.length);
      expect(
        rows.map((row) => 16 * row.share),
        text,
      ).toEqual(rows.map(({ digits }) => used.filter((word) => word.startsWith(`00${digits}`)).length));
    }
  });
});
