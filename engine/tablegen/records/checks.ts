import type { Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import * as messages from "../messages.ts";
import { resolveAll } from "../resolve/resolve.ts";
import type { Pass } from "../resolve/pass.ts";
import { numberOf } from "../values/numbers.ts";
import { Kind, type Value } from "../values/value.ts";
import { isAssert, NO_CHECKS, type TableRecord } from "./record.ts";

/** An `assert`, with a condition and a message, or a `dump`, with a message. */
export interface Check {
  readonly kind: "assert" | "dump";
  /** Starts where it is reported. Its copies share that, as those of a record do. */
  readonly site: Span;
  readonly operands: readonly Value[];
}

export function resolveCheck(check: Check, pass: Pass): Check {
  const operands = resolveAll(check.operands, pass);
  return operands === check.operands ? check : { kind: check.kind, site: check.site, operands };
}

/** In a record, all asserts come before the dumps. */
function inOrder(checks: readonly Check[]): readonly Check[] {
  return checks.every(isAssert) ? checks : [...checks.filter(isAssert), ...checks.filter((check) => !isAssert(check))];
}

/** Returns the same array if nothing in it changes. */
export function resolveChecks(checks: readonly Check[], pass: Pass): readonly Check[] {
  const ordered = inOrder(checks);
  let results: Check[] | undefined;
  for (let index = 0; index < ordered.length; index++) {
    const check = resolveCheck(ordered[index], pass);
    if (check !== ordered[index]) (results ??= ordered.slice())[index] = check;
  }
  return results ?? ordered;
}

export function runCheck(context: TableGenContext, { kind, site, operands }: Check, record?: TableRecord): void {
  const position = site.start;
  const message = operands[operands.length - 1];
  if (kind === "dump") {
    if (context.diagnostics.all.length >= context.limits.dumps) context.refuse("dumps", position);
    if (message.kind !== Kind.String) context.error(messages.dumpNotString(message), position, record);
    else context.diagnostics.report("note", messages.dumped(message.data), position);
    return;
  }
  const condition = numberOf(operands[0]);
  if (condition === undefined) context.error(messages.assertUndecided(operands[0]), position, record);
  else if (condition === 0) context.error(messages.assertFailed(message), position, record);
}

export function runChecks(context: TableGenContext, record: TableRecord): void {
  if (record.checks.length === 0) return;
  for (const check of record.checks) runCheck(context, check, record);
  record.checks = NO_CHECKS;
}
