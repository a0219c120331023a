import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRegex } from "../../engine/tablegen/regex/index.ts";

const COUNT = Number(process.env.TDSCOPE_REGEX_PATTERNS ?? 150);
const SEED = Number(process.env.TDSCOPE_SEED ?? 22);

const quote = (text: string) => `"${text.replace(/[\\"]/g, "\\$&").replace(/\n/g, "\\n").replace(/\t/g, "\\t")}"`;
const joined = (pieces: fc.Arbitrary<string>, minLength: number, maxLength: number, separator = "") =>
  fc.array(pieces, { minLength, maxLength }).map((parts) => parts.join(separator));

/** One digit per text, or "invalid". */
function reference(pattern: string, texts: string[]): string {
  const matches = texts.map((text) => `!match(${quote(text)}, ${quote(pattern)})`);
  const input = Buffer.from(`def d { list<bit> found = [${matches.join(", ")}]; }\n`, "latin1");
  const run = spawnSync(process.env.LLVM_TBLGEN ?? "llvm-tblgen-22", { input, encoding: "latin1", timeout: 2_000 });
  if (run.error && !run.signal) throw run.error;
  if (run.stderr.includes("invalid regex")) return "invalid";
  return run.signal ? "crashed" : /found = \[(.*)\]/.exec(run.stdout)![1].replaceAll(", ", "");
}

function ours(pattern: string, texts: string[]): string {
  const compiled = compileRegex(pattern);
  return compiled.kind === "invalid"
    ? "invalid"
    : texts.map((text) => +(text.includes(compiled.regex.required) && compiled.regex.test(text, 1e7))).join("");
}

function differences(patterns: string[], texts: string[]) {
  const results = patterns.map((pattern) => ({
    pattern,
    expected: reference(pattern, texts),
    actual: ours(pattern, texts),
  }));
  // The reference overflows its stack, or takes minutes, on some repeated back-references.
  const answered = results.filter(({ pattern, expected }) => expected !== "crashed" || !pattern.includes("\\1"));
  expect(answered.length).toBeGreaterThan(patterns.length * 0.9);
  return answered
    .filter(({ expected, actual }) => expected !== actual)
    .map(({ pattern, expected, actual }) => {
      const at = [...expected].findIndex((digit, index) => digit !== actual[index]);
      return `${pattern} on ${quote(texts[at] ?? "")}: ${actual[at]}, not ${expected[at]}`;
    });
}

function wellFormed(atoms: string[], depth: number): fc.Arbitrary<string> {
  const simple = fc.constantFrom(...atoms);
  const atom =
    depth === 0
      ? simple
      : fc.oneof(
          simple,
          simple,
          wellFormed(atoms, depth - 1).map((inner) => `(${inner})`),
        );
  const repetition = fc.constantFrom("", "", "", "", "", "", "*", "+", "?", "{2}", "{0,2}", "{1,}");
  const term = fc.tuple(atom, repetition).map((parts) => parts.join(""));
  return joined(joined(term, 1, 3), 1, 2, "|");
}

const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns = COUNT) =>
  fc.sample(arbitrary, { seed: SEED, numRuns, unbiased: true });
const words = sample(joined(fc.constantFrom("a", "a", "b", "b", " "), 0, 6), 60);
const everyByte = Array.from({ length: 255 }, (_, code) => String.fromCharCode(code + 1)).filter(
  (byte) => byte !== "\r",
);

test("random punctuation is accepted and refused alike", () => {
  const piece = fc.constantFrom(..."aab()|*+?{}[]^$.\\,-012", "{1}", "{0}", "{2,1}", "{1,", "(a)", "\\1");
  expect(differences(sample(joined(piece, 0, 6)), [...words, ..."{}[]()^$.-\\,01\n"])).toEqual([]);
});

test("bracket expressions hold the same bytes", () => {
  const piece = fc.constantFrom(
    ..."az09--^]][.=:\\\xe9\x80",
    "[:alpha:]",
    "[:no:]",
    "[.a.]",
    "[.-.]",
    "[=a=]",
    "[.tab.]",
    "[.",
    ".]",
    "[=",
    "=]",
  );
  expect(differences(sample(joined(piece, 1, 4).map((inner) => `[${inner}]`)), everyByte)).toEqual([]);
});

test("named classes hold the same bytes", () => {
  const names = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit".split(" ");
  expect(differences([...names.map((name) => `[[:${name}:]]`), "[[:<:]]", "[[:>:]]"], everyByte)).toEqual([]);
});

test("groups, repetitions, anchors and word edges match alike", () => {
  const atoms = ["a", "a", "a", "b", "b", " ", ".", "[^a]", "()", "^", "$", "[[:<:]]", "[[:>:]]"];
  expect(differences(sample(wellFormed(atoms, 1)), words)).toEqual([]);
});

test("back-references match alike", () => {
  const rest = wellFormed(["a", "b", ".", "\\1", "\\1"], 1);
  const pattern = fc.tuple(wellFormed(["a", "b", "."], 0), fc.constantFrom("", "", "*", "+", "?"), rest);
  expect(
    differences(sample(pattern.map(([first, repetition, after]) => `^(${first})${repetition}(${after})$`)), words),
  ).toEqual([]);
});
