import type { Database, Work } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { counted } from "../../../inspect/report/layout.ts";
import { loadDump } from "../../index.ts";
import { NO_NODE } from "../../operand.ts";
import { PassLog, type Dump, type DumpKind } from "../../pass-log.ts";
import { MetadataModel, metadataModel } from "../model.ts";
import { isDebugRecord } from "../module/code.ts";
import { lossesBetween, type Losses } from "./losses.ts";
import { summarize, type FunctionSummary } from "./summary.ts";

export interface DumpRow extends Pick<Dump, "number" | "pass" | "unit"> {
  readonly kind: DumpKind;
  /** Of its banner. */
  readonly line: number;
}

export interface PassRow extends DumpRow {
  /** Against the dump before. Nothing if that cannot be told. */
  readonly losses: Losses | undefined;
  /** Why not, or what there is to say instead. */
  readonly remark: string | undefined;
  readonly hasError: boolean;
}

export interface PassTimeline {
  readonly rows: readonly PassRow[];
  /** The names of the variables that have a debug record in some dump. */
  readonly variables: readonly string[];
  /** How many dumps could not be compared because one has no nodes. */
  readonly partial: number;
}

const NO_LOSSES: Losses = { locations: [], variables: [] };
const NOT_IR = {
  loop: "the blocks of a loop, without nodes",
  diff: "a diff, without nodes",
  "machine code": "machine code",
};

export function listDumps(database: Database): DumpRow[] {
  const log = logOf(database);
  return log.dumps.map((dump) => rowOf(log, dump));
}

/** Holds one dump's module at a time, and a summary of the one before. */
export function* passTimeline(database: Database): Work<PassTimeline> {
  const log = logOf(database);
  const { context } = metadataModel(database);
  const rows: PassRow[] = [];
  const variables = new Set<string>();
  let partial = 0;
  let before: { text: string; functions: Map<string, FunctionSummary> } | undefined;
  /** Why the next whole dump has nothing to be compared with. */
  let gap: string | undefined;
  for (const dump of log.dumps) {
    yield (dump.number - 1) / log.dumps.length;
    const row = rowOf(log, dump);
    const add = (losses: Losses | undefined, remark?: string, hasError = false): number =>
      rows.push({ ...row, losses, remark, hasError });
    // Passes over machine code leave the IR as it is.
    if (row.kind === "machine code") {
      add(undefined, NOT_IR[row.kind]);
      continue;
    }
    const text = log.textOf(dump).slice(dump.body - dump.start);
    if (text === before?.text) {
      add(NO_LOSSES);
      continue;
    }
    const model = new MetadataModel(
      loadDump(context.sources.files[0].path, log, dump, { reader: context.reader, limits: context.limits }),
    );
    const error = model.context.diagnostics.all.find(({ severity }) => severity === "error");
    if (row.kind !== "module" || error) {
      const line = error && row.line + model.context.sources.files[0].lineAt(error.position) - 1;
      const isUnread = row.kind === "loop" || row.kind === "diff";
      add(
        undefined,
        isUnread ? NOT_IR[row.kind] : error ? `an error on line ${line}: ${error.text}` : holdings(model),
        !isUnread && error !== undefined,
      );
      gap = `the dump before ${row.kind === "module" ? "has an error" : "has no nodes"}`;
      partial += Number(row.kind !== "module");
      before = undefined;
      continue;
    }
    const functions = summarize(model);
    for (const summary of functions.values()) for (const { name } of summary.variables.values()) variables.add(name);
    if (before) add(lossesBetween(before.functions, functions, row.line - 1));
    else if (gap) add(undefined, gap);
    else add(NO_LOSSES, "the first dump, with none before it to compare");
    before = { text, functions };
  }
  return { rows, variables: [...variables], partial };
}

function rowOf(log: PassLog, dump: Dump): DumpRow {
  const { number, pass, unit } = dump;
  return { number, pass, unit, kind: log.kindOf(dump), line: log.lineOf(dump) };
}

/** A log with one whole dump loads as a plain module. */
function logOf({ model, context }: Database): PassLog {
  const isIr = model instanceof MetadataModel;
  const found = (isIr && model.context.log?.all) || new PassLog((isIr && context.sources.files.at(0)?.text) || "");
  if (found.dumps.length > 0) return found;
  throw new QuestionError(
    "this is no log of passes; opt writes one to standard error with -print-after-all -print-module-scope",
  );
}

function holdings({ module: { named, code } }: MetadataModel): string {
  const lines = named.flatMap((holder) => code.linesOf(holder));
  const records = lines.filter(isDebugRecord);
  const unlocated = lines.filter((line) => !isDebugRecord(line) && code.locationOf(line) === NO_NODE).length;
  const killed = records.filter((record) => code.isKill(code.operandsOf(record))).length;
  const instructions = `${counted(lines.length - records.length, "instruction")}, ${unlocated} without !dbg`;
  return `no nodes; ${instructions}; ${counted(records.length, "debug record")}, ${killed} poison`;
}
