import { QueryError, type Path, type Range } from "./syntax.ts";

/** As the source of a regular expression. It also takes faulty paths, so that `parsePath` can say what is wrong. */
export const PATH = String.raw`\.?\w(?:[\w.*]|\{[^{}"]*\})*(?:@[\w.+-]*)?`;

/** Whether it names a field that a language works out, as `latency@CPU` does. */
export function isComputed(path: string): boolean {
  return path.includes("@");
}

/** One field of a path. The range is that of its name. */
export interface Step extends Range {
  readonly field: string;
  /** With `*`: taken any number of times, none included. */
  readonly repeats: boolean;
}

/** The bits in braces at the end of a path. */
export interface Slice extends Range {
  /** Least significant first. */
  readonly bits: readonly number[];
}

export interface Route {
  readonly steps: readonly Step[];
  readonly slice: Slice | undefined;
}

/** Far wider than any encoding. It keeps `{0-99999999999}` from filling the memory. */
const HIGHEST_BIT = 65_535;

/** Throws a `QueryError`. A leading dot says that the first name is a field's, even if it is spelled like a keyword. */
export function parsePath({ text, start }: Path): Route {
  const fail = (message: string, from: number, to = from + 1): never => {
    throw new QueryError("syntax", message, { start: start + from, end: start + to });
  };
  if (isComputed(text))
    return { steps: [{ field: text, repeats: false, start, end: start + text.length }], slice: undefined };
  const steps: Step[] = [];
  let at = text.startsWith(".") ? 1 : 0;
  for (; ; at++) {
    const [step, field, star] = /^(\w*)(\*?)/.exec(text.slice(at)) as RegExpExecArray;
    if (field === "") fail(`expected a field's name${at > 0 ? " after '.'" : ""}`, Math.max(0, at - 1));
    steps.push({ field, repeats: star !== "", start: start + at, end: start + at + field.length });
    at += step.length;
    if (text[at] !== ".") break;
  }
  if (at === text.length) return { steps, slice: undefined };
  if (text[at] !== "{") fail(`'${text[at]}' cannot be here in a path`, at);
  const close = text.indexOf("}", at);
  if (close < 0) fail("this '{' is never closed", at);
  if (close < text.length - 1) fail("a slice ends a path", close + 1, text.length);
  const bits: number[] = [];
  for (const piece of text.slice(at + 1, close).split(",")) {
    const match = /^\s*(\d+)\s*(?:(?:-|\.\.\.)\s*(\d+)\s*)?$/.exec(piece);
    if (!match) return fail("expected bits as in {7}, {31-24} or {31...24, 0}", at, close + 1);
    const [from, to] = [Number(match[1]), Number(match[2] ?? match[1])];
    if (Math.max(from, to, bits.length) > HIGHEST_BIT) fail(`a slice goes up to bit ${HIGHEST_BIT}`, at, close + 1);
    for (let count = 0; count <= Math.abs(to - from); count++) bits.push(from + count * Math.sign(to - from));
  }
  // As in TableGen, the bit that is written first is the most significant.
  return { steps, slice: { bits: bits.reverse(), start: start + at, end: start + text.length } };
}

/** Nothing for a faulty path, which then leads nowhere. */
export function routeOf(text: string): Route | undefined {
  try {
    return parsePath({ text, start: 0 });
  } catch (error) {
    if (error instanceof QueryError) return undefined;
    throw error;
  }
}
