import { LoadStopped } from "../context/diagnostics.ts";
import { TableGenContext, type TableGenOptions } from "./context.ts";
import * as messages from "./messages.ts";
import { Lexer } from "./syntax/lexer.ts";
import { Parser } from "./syntax/parser.ts";
import { parseFile } from "./syntax/statements.ts";

export type { TableGenContext, TableGenOptions };
export { printJson } from "./json/records.ts";
export { printRecords } from "./print/records.ts";

const PRINTABLE_ON_ANY_STACK = 400;

/** Evaluates a file in a new context. Faults in the input end up in its diagnostics, beside all that was defined. */
export function loadTableGen(path: string, options: TableGenOptions): TableGenContext {
  const context = new TableGenContext(options);
  try {
    parseFile(new Parser(context, new Lexer(context, path, options)));
  } catch (error) {
    // The limits fit our own worker's stack. Another program's thread may have less.
    if (isStackOverflow(error)) {
      options.onTooDeep?.();
      context.diagnostics.report("error", messages.stackExhausted(), context.positionNow());
    } else if (!(error instanceof LoadStopped)) throw error;
  }
  if (context.guard.deepest > PRINTABLE_ON_ANY_STACK) options.onTooDeep?.();
  for (const multiclass of context.multiclasses.values()) multiclass.entries = [];
  return context;
}

function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|stack overflow/i.test(error.message);
}
