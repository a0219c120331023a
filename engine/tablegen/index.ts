import type { UpdateReport } from "../context/context.ts";
import { LoadStopped } from "../context/diagnostics.ts";
import { DEFAULT_LLVM_VERSION, TableGenContext, type TableGenOptions } from "./context.ts";
import * as messages from "./messages.ts";
import { endsTheLoad } from "./recovery/failures.ts";
import { Lexer } from "./syntax/lexer.ts";
import { Parser } from "./syntax/parser.ts";
import { parseFile } from "./syntax/statements.ts";
import { EndedEarly } from "./syntax/units.ts";
import { isCluttered } from "./update/garbage.ts";
import { NeedsFreshLoad, Updater } from "./update/updater.ts";

export type { TableGenContext, TableGenOptions };
export { printJson } from "./json/records.ts";
export { printRecords } from "./print/records.ts";

const PRINTABLE_ON_ANY_STACK = 400;

/** Evaluates a file in a new context. Faults in the input end up in its diagnostics, beside all that was defined. */
export function loadTableGen(path: string, options: TableGenOptions): TableGenContext {
  const context = new TableGenContext(options);
  evaluate(context, path, options, undefined);
  if (context.tracker) context.tracker.finish();
  else for (const multiclass of context.multiclasses.values()) multiclass.entries = [];
  return context;
}

/**
 * Makes a context what a load of the files would be now, evaluating only what their changes can affect. Nothing if that
 * takes a fresh load, and the context is then of no more use.
 */
export function updateTableGen(
  context: TableGenContext,
  path: string,
  options: TableGenOptions,
): UpdateReport | undefined {
  const { tracker } = context;
  if (tracker === undefined || tracker.isGivenUp) return undefined;
  if ((options.llvmVersion ?? DEFAULT_LLVM_VERSION) !== context.llvmVersion) return undefined;
  const updater = new Updater(context, tracker);
  context.restart(options);
  try {
    evaluate(context, path, options, updater);
  } catch (error) {
    if (error instanceof NeedsFreshLoad) return undefined;
    throw error;
  }
  // A fresh load would count less towards a limit, and may be stopped inside a statement that was skipped here.
  const { lastError } = context.diagnostics;
  if (lastError && endsTheLoad(lastError)) return undefined;
  updater.finish();
  tracker.finish();
  const statements = tracker.units.length;
  return { statements, evaluated: statements - updater.reusedCount, isCluttered: isCluttered(context, tracker) };
}

function evaluate(
  context: TableGenContext,
  path: string,
  options: TableGenOptions,
  updater: Updater | undefined,
): void {
  try {
    parseFile(new Parser(context, new Lexer(context, path, options), updater, options.endsEarly));
  } catch (error) {
    if (error instanceof EndedEarly) return;
    // The limits fit our own worker's stack. Another program's thread may have less.
    if (isStackOverflow(error)) options.onTooDeep?.();
    else if (!(error instanceof LoadStopped)) throw error;
    const cause =
      error instanceof LoadStopped
        ? error.diagnostic
        : context.diagnostics.report("error", messages.stackExhausted(), context.positionNow());
    context.failures.lostText ??= cause;
    context.unwind(cause, 0);
  }
  if (context.guard.deepest > PRINTABLE_ON_ANY_STACK) options.onTooDeep?.();
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|stack overflow/i.test(error.message);
}
