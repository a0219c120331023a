import { toDisplay } from "../../../engine/context/bytes.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { placeOf, recordsOf } from "./evaluate.ts";

/** The part of a run in which we must agree with llvm-tblgen. The words of errors and warnings are our own. */
export interface Outcome {
  /** `line:col: warning`, `line:col: note: dumped text`, and so on up to the first `line:col: error`. */
  readonly diagnostics: readonly string[];
  readonly records: string;
}

function upToFirstError(diagnostics: readonly { place: string; severity: string; text: string }[]) {
  const firstError = diagnostics.findIndex(({ severity }) => severity === "error");
  return diagnostics
    .slice(0, firstError < 0 ? undefined : firstError + 1)
    .map(
      ({ place, severity, text }) =>
        `${place}: ${severity}${severity === "note" ? `: ${text.split(/[\r\n]/)[0]}` : ""}`,
    );
}

export function outcomeOf(context: TableGenContext): Outcome {
  const diagnostics = context.diagnostics.all.map((each) => ({ ...each, place: placeOf(context, each.position) }));
  return { diagnostics: upToFirstError(diagnostics), records: recordsOf(context) };
}

/** From what llvm-tblgen wrote to its two streams. */
export function outcomeFrom(stdout: string, stderr: string): Outcome {
  const lines = toDisplay(stderr).matchAll(/^(?:(?:<stdin>:)?(\S*\d+:\d+): )?(error|warning|note): (.*)/gm);
  const diagnostics = [...lines].map(([, place = "", severity, text]) => ({ place, severity, text }));
  return { diagnostics: upToFirstError(diagnostics), records: stdout };
}
