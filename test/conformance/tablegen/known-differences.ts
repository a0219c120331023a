import { limitExceeded, type LimitName } from "../../../engine/context/limits.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { outcomeFrom, outcomeOf } from "../../engine/tablegen/outcome.ts";
import { runProbe } from "./reference.ts";

export interface Run {
  readonly source: string;
  readonly context: TableGenContext;
  /** The reference's. */
  readonly stdout: string;
  readonly stderr: string;
}

const ours = ({ context }: Run) => outcomeOf(context);
const theirs = ({ stdout, stderr }: Run) => outcomeFrom(stdout, stderr);
const isError = (line: string) => line.endsWith(": error");
const same = (left: unknown, right: unknown) => JSON.stringify(left) === JSON.stringify(right);

/** Whether the other tool said all that one did before it stopped. */
function agreeUntilStop(stopped: readonly string[], other: readonly string[]) {
  return stopped.every((line, index) => isError(line) || line === other[index]);
}

/** Our first error, if it has this code and the tools agree until then, with the text from its place on. */
function ourError(run: Run, code: string) {
  const { diagnostics, sources } = run.context;
  const error = diagnostics.all.find(({ severity }) => severity === "error");
  if (error?.code !== code || !agreeUntilStop(ours(run).diagnostics, theirs(run).diagnostics)) return undefined;
  const file = sources.fileAt(error.position);
  return { text: error.text, after: file.text.slice(error.position - file.base) };
}

/** The source on both sides of the reference's first error, if that reads so and the tools agree until then. */
function theirError(run: Run, message: RegExp) {
  const [, line, column, text = ""] = /^<stdin>:(\d+):(\d+): error: (.*)/m.exec(run.stderr) ?? [];
  if (!message.test(text) || !agreeUntilStop(theirs(run).diagnostics, ours(run).diagnostics)) return undefined;
  const at = run.source.split("\n", Number(line) - 1).reduce((sum, each) => sum + each.length + 1, Number(column) - 1);
  return { before: run.source.slice(0, at), after: run.source.slice(at) };
}

/** The limits that a program of a few lines can pass, by holding a number that is too large. */
const SIZES: LimitName[] = ["bitWidth", "listLength"];
const GIVES_NOTHING = /!(getdagopname|cond|head|tail)\b/;

/** How to tell, in a random program, the differences that docs/limits.md lists. Each has a test of its own. */
const KNOWN_DIFFERENCES: Record<string, (run: Run) => boolean> = {
  "newer operator": (run) => /^!?(sort|switch)\b/.test(theirError(run, /^unknown operator$/)?.after ?? ""),
  "newer let"(run) {
    const { before = "", after = "" } = theirError(run, /^expected '=' in let expression$/) ?? {};
    const [, word] = /(?:\blet\s|,)\s*(\w+)\s*$/.exec(before) ?? [];
    return word !== undefined && (after.startsWith("{") || (/^(append|prepend)$/.test(word) && /^\w/.test(after)));
  },
  "size past its limit"(run) {
    const { limits } = run.context;
    const limit = SIZES.find((name) => limitExceeded(limits, name).text === ourError(run, "limit")?.text);
    const numbers = run.source.match(/\b(0x[\da-f]+|\d+)\b/gi) ?? [];
    return limit !== undefined && numbers.some((number) => Number(number) >= limits[limit]);
  },
  // The reference goes on until it needs the bits.
  "negative width": (run) => /^(-\d|0x[89a-f][\da-f]{15}|\d{19})/i.test(ourError(run, "negative-width")?.after ?? ""),
  // The reference meets another fault before this one makes it crash.
  "own superclass": (run) => ourError(run, "own-superclass") !== undefined && theirs(run).diagnostics.some(isError),
  "directive at the end"(run) {
    const warning = run.context.diagnostics.all.findIndex(({ code }) => code === "directive-at-end");
    if (warning < 0) return false;
    const { diagnostics, records } = ours(run);
    const mended = theirs({ ...run, ...runProbe(`${run.source}\n`) });
    // The end of the file moves with the newline.
    const severities = (lines: readonly string[]) => lines.map((line) => line.replace(/^\S*/, ""));
    return (
      records === mended.records && same(severities(diagnostics.toSpliced(warning, 1)), severities(mended.diagnostics))
    );
  },
  "column after a lone CR"(run) {
    const withoutColumns = (lines: readonly string[]) => lines.map((line) => line.replace(/:\d+: /, ": "));
    return (
      /\r(?!\n)/.test(run.source) &&
      ours(run).records === run.stdout &&
      same(withoutColumns(ours(run).diagnostics), withoutColumns(theirs(run).diagnostics))
    );
  },
  "!cond gives nothing, and its field stays unset"(run) {
    const [, field] = /^the field '(\w+)'/.exec(ourError(run, "field-mismatch")?.text ?? "") ?? [];
    return field !== undefined && run.source.includes(` ${field} = !cond`) && run.stdout.includes(` ${field} = ?;`);
  },
  "operator gives nothing, and its field is printed with no value"(run) {
    const lines = run.stdout.split("\n");
    const isBare = (line: string) => /^ {2}[^=]*;$/.test(line);
    if (!GIVES_NOTHING.test(run.source) || !lines.some(isBare)) return false;
    const { records } = ours(run);
    if (records === "")
      return ourError(run, "not-fully-resolved") !== undefined || ourError(run, "field-mismatch") !== undefined;
    const valueless = records
      .split("\n")
      .map((line, index) => (isBare(lines[index] ?? "") ? line.replace(/ = .*/, ";") : line));
    return same(valueless, lines);
  },
  "operator gives nothing, and a syntax error is found that is not there": (run) =>
    GIVES_NOTHING.test(
      theirError(run, /^expected ';' after/)
        ?.before.split(";")
        .at(-1) ?? "",
    ),
  "operator gives nothing, and the reference ends without a word": (run) =>
    GIVES_NOTHING.test(run.source) && run.stdout + run.stderr === "",
};

export const isKnownDifference = (run: Run) => Object.values(KNOWN_DIFFERENCES).some((applies) => applies(run));
