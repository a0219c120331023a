import { QuestionError } from "../../../../inspect/question.ts";
import { maskOf, runsOf, runText, type BitRun } from "../instruction/bit-sets.ts";

/** The words that have `value` in the bits of `mask`. */
export interface WordSet {
  readonly mask: bigint;
  readonly value: bigint;
}

const RUN = /^(?:Inst)?\{?(\d{1,4})(?:(?:-|\.\.\.|:)(\d{1,4}))?\}?$/;
const NUMBER = /^(?:0x[\da-f]+|0b[01]+|\d+)$/i;

/** `6-0=0x0b 14-12=0b001`, also with `Inst{...}` as in a query. No text is every word. */
export function parseRange(text: string): WordSet {
  const terms = text.replace(/\s*=\s*/g, "=").split(/[\s,;]+/);
  let [mask, value] = [0n, 0n];
  for (const term of terms.filter((each) => each !== "")) {
    const [bits, number = "", ...rest] = term.replaceAll("_", "").split("=");
    if (!NUMBER.test(number) || rest.length > 0) {
      throw new QuestionError(`'${term}' is not bits and their value, such as 6-0=0x0b`);
    }
    const run = parseRun(bits);
    const placed = BigInt(number) << BigInt(run.low);
    if (placed > maskOf(run)) throw new QuestionError(`${number} does not fit in the bits ${runText(run)}`);
    if (((placed ^ value) & mask & maskOf(run)) !== 0n)
      throw new QuestionError(`'${term}' contradicts an earlier term`);
    [mask, value] = [mask | maskOf(run), value | placed];
  }
  return { mask, value };
}

export function parseRun(text: string): BitRun {
  const [, first, second = first] = RUN.exec(text.trim()) ?? [];
  if (first === undefined) throw new QuestionError(`'${text}' is not a run of bits, such as 14-12`);
  return { high: Math.max(Number(first), Number(second)), low: Math.min(Number(first), Number(second)) };
}

/** As `parseRange` reads it. */
export function rangeText({ mask, value }: WordSet): string {
  return runsOf(mask)
    .map((run) => `${runText(run)}=0b${digitsIn(value, run)}`)
    .join(" ");
}

export function digitsIn(word: bigint, run: BitRun): string {
  return ((word & maskOf(run)) >> BigInt(run.low)).toString(2).padStart(run.high - run.low + 1, "0");
}

export function overlaps(left: WordSet, right: WordSet): boolean {
  return ((left.value ^ right.value) & left.mask & right.mask) === 0n;
}
