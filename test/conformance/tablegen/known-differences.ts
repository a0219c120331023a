import type { TableGenContext } from "../../../engine/tablegen/index.ts";

export interface Run {
  readonly source: string;
  readonly context: TableGenContext;
  /** The reference's. */
  readonly stdout: string;
  readonly stderr: string;
}

const weReport = (codes: string[]) => (run: Run) =>
  run.context.diagnostics.all.some(({ code }) => codes.includes(code));
const firstError = ({ stderr }: Run) => /error: (.*)/.exec(stderr)?.[1] ?? "";

/** How to tell, in a random program, the differences that docs/limits.md lists. Each has a test of its own. */
const KNOWN_DIFFERENCES: Record<string, (run: Run) => boolean> = {
  "newer operator": (run) => firstError(run) === "unknown operator" && /!(sort|switch)\b/.test(run.source),
  "newer let": (run) =>
    firstError(run) === "expected '=' in let expression" &&
    /\b(let|,) +((append|prepend) +\w|\w+ *\{)/.test(run.source),
  "fault named early": weReport(["own-superclass", "negative-width", "limit", "runaway-recursion"]),
  "directive at the end": weReport(["directive-at-end"]),
  "column after a lone CR": ({ source, stdout }) => stdout === "" && /\r(?!\n)/.test(source),
  "!cond gives nothing, and its field stays unset": (run) =>
    /= !cond\b/.test(run.source) && run.stdout.includes(" = ?;") && weReport(["field-mismatch"])(run),
  // It then prints a field with no `=`, or finds a syntax error that is not there.
  "operator gives nothing": (run) =>
    /!(getdagopname|cond|head)\b/.test(run.source) &&
    (/^ {2}[^=\n]*;$/m.test(run.stdout) ||
      run.stdout + run.stderr === "" ||
      /^expected ';' after/.test(firstError(run))),
};

export const isKnownDifference = (run: Run) => Object.values(KNOWN_DIFFERENCES).some((applies) => applies(run));
