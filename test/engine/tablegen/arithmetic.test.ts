import fc from "fast-check";
import { expect, test } from "vitest";
import { records, report } from "./evaluate.ts";
import { SEED } from "./random.ts";

const signed = (number: bigint) => BigInt.asIntN(64, number);
const unsigned = (number: bigint) => BigInt.asUintN(64, number);

/** Mostly near the powers of two at which we change representation, or wrap. */
const int64 = fc
  .oneof(
    fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
    fc
      .tuple(
        fc.constantFrom(0n, 15n, 16n, 30n, 31n, 32n, 52n, 53n, 62n, 63n),
        fc.constantFrom(1n, -1n),
        fc.bigInt(-2n, 2n),
      )
      .map(([power, sign, offset]) => sign * 2n ** power + offset),
  )
  .map(signed);
const shiftCount = fc.bigInt(0n, 63n);

/** Also compares with the literal, since two forms of one number would print alike but not be equal. */
function expectInt(expression: string, wanted: bigint) {
  expect(records(`def a { int x = ${expression}; bit same = !eq(x, ${wanted}); }`)).toContain(
    `x = ${wanted};\n  bit same = 1;`,
  );
}

const check = <T>(property: fc.IProperty<T>) => fc.assert(property, { seed: SEED, numRuns: 150 });

test.for<[string, (left: bigint, right: bigint) => bigint | boolean, fc.Arbitrary<bigint>?]>([
  ["add", (left, right) => left + right],
  ["sub", (left, right) => left - right],
  ["mul", (left, right) => left * right],
  ["and", (left, right) => left & right],
  ["or", (left, right) => left | right],
  ["xor", (left, right) => left ^ right],
  ["lt", (left, right) => left < right],
  ["ge", (left, right) => left >= right],
  ["shl", (left, count) => left << count, shiftCount],
  ["sra", (left, count) => left >> count, shiftCount],
  ["srl", (left, count) => unsigned(left) >> count, shiftCount],
  ["div", (left, right) => left / right, int64.filter((right) => right !== 0n && right !== -1n)],
])("!%s works in 64 bits", ([name, model, second = int64]) => {
  check(
    fc.property(int64, second, (left, right) =>
      expectInt(`!${name}(${left}, ${right})`, signed(BigInt(model(left, right)))),
    ),
  );
});

test("!logtwo rounds down", () => {
  check(
    fc.property(fc.bigInt(0n, 62n), int64, (power, low) =>
      expectInt(`!logtwo(${2n ** power + BigInt.asUintN(Number(power), low)})`, power),
    ),
  );
});

test("a number is the same in hex, binary and unsigned decimal", () => {
  check(
    fc.property(int64, (number) => {
      const bits = unsigned(number);
      for (const literal of [`0x${bits.toString(16)}`, `0b${bits.toString(2)}`, `${bits}`]) expectInt(literal, number);
    }),
  );
});

test("a slice takes those bits", () => {
  check(
    fc.property(int64, shiftCount, shiftCount, (number, first, second) => {
      const [low, high] = first < second ? [first, second] : [second, first];
      expectInt(`${number}{${high}...${low}}`, signed(BigInt.asUintN(Number(high - low) + 1, number >> low)));
    }),
  );
});

test("bits hold a number that fits as signed or as unsigned", () => {
  check(
    fc.property(int64, fc.integer({ min: 1, max: 64 }), (number, width) => {
      const fits = BigInt.asIntN(width, number) === number || BigInt.asUintN(width, number) === number;
      expect(report(`def a { bits<${width}> b = ${number}; }`).length === 0).toBe(fits);
    }),
  );
});
