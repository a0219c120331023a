import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bitSlices } from "../../../engine/inspect/browse/bit-slices.ts";
import type { FieldRow } from "../../../engine/inspect/browse/field-rows.ts";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import type { BitShape } from "../../../engine/inspect/model.ts";
import { ask, databaseOf, MODULE } from "../table/databases.ts";

const record = { kind: "def", name: "D" } as const;
type Options = Omit<Parameters<typeof ask<"fieldRows">>[2], "record">;

function line(row: FieldRow) {
  if (row.kind === "group") return `from ${row.declaredIn}`;
  if (row.kind === "value") return [row.label, plainText(row.text), ...(row.otherBases ?? [])].join(" | ");
  return row.kind === "text" ? row.text : row.kind === "more" ? `${row.count} more` : `diagram of ${row.path}`;
}

async function rows(text: string, options: Options = {}) {
  return ask(await databaseOf(text), "fieldRows", { record, ...options }).rows;
}

async function lines(text: string, options: Options = {}) {
  return (await rows(text, options)).map((row) => "  ".repeat(row.depth) + line(row));
}

describe("field rows", () => {
  const GROUPS = `
    class A { int Size = 0; string Name = "plain"; }
    class B : A { bit Flag = 0; }
    def D : B { let Flag = 1; string Own = "size"; }`;

  test("stand under the classes that declare them", async () => {
    expect(await lines(GROUPS, { toggled: [":B"] })).toEqual([
      "from A",
      "  Size | 0",
      '  Name | "plain"',
      "from B",
      "from undefined",
      '  Own | "size"',
    ]);
  });

  test("leave out defaults, but for the selected field and those that a filter finds", async () => {
    const labels = async (options: Options) =>
      (await rows(GROUPS, { hideDefaults: true, ...options })).flatMap((row) =>
        row.kind === "value" ? row.label : [],
      );
    expect(await labels({})).toEqual(["Flag", "Own"]);
    expect(await labels({ keep: "Name" })).toEqual(["Name", "Flag", "Own"]);
    expect(await labels({ filter: "SIZE" })).toEqual(["Size", "Own"]);
    expect(ask(await databaseOf(GROUPS), "fieldRows", { record, hideDefaults: true }).hidden).toBe(2);
  });

  test("give numbers in three bases, to all 64 bits", async () => {
    const text = "def D { int A = 300; int B = -2; bits<8> C = 0x58; bits<3> E = 5; int F = 9007199254740993; }";
    expect((await lines(text)).slice(1)).toEqual([
      "  A | 300 | 0x12C | 0b1_0010_1100",
      `  B | -2 | 0xFFFFFFFFFFFFFFFE | 0b${"1111_".repeat(15)}1110`,
      "  C | 0x58 | 88 | 0b0101_1000",
      "  E | 5 | 0x5 | 0b101",
      `  F | 9007199254740993 | 0x20000000000001 | 0b10_${"0000_".repeat(12)}0001`,
    ]);
  });

  test("open lists, dags and instances", async () => {
    const text = "def op; class Box<int n> { int Content = n; } def D { list<dag> L = [(op Box<1>:$box, ?)]; }";
    expect((await lines(text, { toggled: ["L", "L/0", "L/0/1"] })).slice(1)).toEqual([
      "  L | [(op anonymous_0:$box, ?)]",
      "    0 | (op anonymous_0:$box, ?)",
      "      operator | op",
      "      $box | anonymous_0",
      "        Content | 1",
      "      1 | ?",
    ]);
  });

  test("keep the lines of code", async () => {
    const [, , code] = await rows("def D { code C = [{\n    if (a)\n\n      b();\n  }]; }");
    expect(line(code)).toBe("if (a)\n\n  b();");
  });

  test("cut a long value short, and list its elements a part at a time", async () => {
    const text = "def D { list<int> L = !range(450); }";
    const first = await rows(text, { toggled: ["L"] });
    expect(line(first[1])).toMatch(/^L \| \[0, 1, 2, .{100,160}…$/);
    expect([first.length, line(first.at(-1)!)]).toEqual([203, "250 more"]);
    expect(line((await rows(text, { toggled: ["L", first.at(-1)!.key] })).at(-1)!)).toBe("50 more");
    expect(ask(await databaseOf(text), "printedValue", { record, path: "L" })).toMatch(/, 448, 449\]$/);
  });

  test("carry the comment above a field or after it, and no other field's", async () => {
    const text = [
      "class A {",
      "  // Above, in two",
      "  // lines, with an é.",
      "  int First = 0;",
      '  string Second = "//not"; // After, and',
      "                           // continued.",
      "  int Third = 0;",
      "}",
      "def D : A;",
    ].join("\r\n");
    const comments = (await rows(text)).flatMap((row) => (row.kind === "value" ? [row.comment] : []));
    expect(comments).toEqual(["Above, in two\nlines, with an é.", "After, and\ncontinued.", undefined]);
  });

  test("serve metadata too", async () => {
    const { rows } = ask(await databaseOf(MODULE), "fieldRows", {
      record: { kind: "def", name: "!2" },
      toggled: ["baseType"],
    });
    expect(rows.map(line)).toEqual(
      expect.arrayContaining(["baseType | !3", 'name | "long"', "size | 64 | 0x40 | 0b100_0000"]),
    );
  });
});

describe("an encoding", () => {
  const BRANCH = `def D {
    bits<13> imm; bits<3> rd; bits<16> Inst;
    let Inst{15} = imm{12}; let Inst{14...11} = imm{10...7}; let Inst{10...8} = rd;
    let Inst{5...3} = 0b101; let Inst{2...0} = 0b011;
  }`;

  test("is split into fixed, unset and operand slices, with its mask and value", async () => {
    const { slices, mask, value } = ask(await databaseOf(BRANCH), "encoding", { record, path: "Inst" });
    expect(slices.map(({ high, low, kind, text }) => `${high}-${low} ${kind} ${text}`)).toEqual([
      "15-15 operand imm{12}",
      "14-11 operand imm{10-7}",
      "10-8 operand rd{2-0}",
      "7-6 unset ??",
      "5-0 fixed 101011",
    ]);
    expect([mask, value]).toEqual(["0x003F", "0x002B"]);
  });

  test("is also split where it is asked to be", async () => {
    const { slices } = ask(await databaseOf(BRANCH), "encoding", { record, path: "Inst", cuts: [3] });
    expect(slices.slice(-2).map((slice) => slice.text)).toEqual(["101", "011"]);
  });

  test("starts open, and is refused for another type", async () => {
    expect((await lines(BRANCH)).slice(-2)).toEqual([
      "  Inst | { imm{12}, imm{10-7}, rd{2-0}, ??, 0b101011 }",
      "    diagram of Inst",
    ]);
    const database = await databaseOf("def D { int X = 1; }");
    expect(() => ask(database, "encoding", { record, path: "X" })).toThrow("not a bits value");
    expect(() => ask(database, "encoding", { record, path: "X/0" })).toThrow("no value at 'X/0'");
  });

  test("has slices that spell out the bits that they came from", () => {
    const reference = fc.record({ source: fc.constantFrom("a", "b"), index: fc.option(fc.nat(2), { nil: undefined }) });
    const bit: fc.Arbitrary<BitShape> = fc.oneof(fc.constantFrom<BitShape>(0, 1, "?"), reference, reference);
    const property = fc.property(fc.array(bit, { maxLength: 40 }), fc.array(fc.nat(40)), (bits, cuts) => {
      const spelled = bitSlices(bits, new Set(cuts)).flatMap((slice): BitShape[] => {
        expect(cuts.filter((cut) => cut > slice.low && cut <= slice.high)).toEqual([]);
        if (slice.kind !== "operand") return [...slice.text].map((digit) => (digit === "?" ? "?" : (+digit as 0 | 1)));
        const [high, low = high] = slice.text.match(/\d+/g)?.map(Number) ?? [];
        if (high === undefined) return [{ source: slice.source, index: undefined }];
        return Array.from({ length: high - low + 1 }, (_, at) => ({ source: slice.source, index: high - at }));
      });
      expect(spelled.reverse()).toEqual(bits);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a list of patterns is a forest, with operands in order", async () => {
  const database = await databaseOf(
    "def set; def add; def R; def D { list<dag> P = [(set R:$d, (add:$sum R:$a, 4)), (set)]; }",
  );
  const nodes = ask(database, "patternTree", { record, path: "P" });
  expect(nodes.map(({ parent, text, name }) => [parent, plainText(text), name])).toEqual([
    [undefined, "set", undefined],
    [0, "R", "d"],
    [0, "add", "sum"],
    [2, "R", "a"],
    [2, "4", undefined],
    [undefined, "set", undefined],
  ]);
});
