import { createHash } from "node:crypto";
import { diffSince, type Baseline } from "../../../engine/inspect/compare/earlier-state.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { printJson, printRecords, type TableGenContext } from "../../../engine/tablegen/index.ts";
import { explainOperand } from "../../../engine/tablegen/inspect/report/explain.ts";
import { letJson, listLets } from "../../../engine/tablegen/inspect/report/lets.ts";
import { verifyHistory } from "../../../engine/tablegen/replay/verify.ts";
import { placeOf, reportOf } from "../tablegen/evaluate.ts";
import { Random } from "../tablegen/random.ts";

export interface Observing {
  /** Picks the fields to explain. */
  readonly seed: number;
  readonly explanations: number;
  /** Gives digests in place of long texts. */
  readonly isLarge?: boolean;
}

/** All that an update must leave as a fresh load has it. */
export function observe(database: Database, { seed, explanations, isLarge }: Observing) {
  const context = database.context as TableGenContext;
  const { model } = database;
  const text = (produce: (write: (chunk: string) => void) => void) => {
    const hash = createHash("sha256");
    let whole = "";
    produce((chunk) => void (isLarge ? hash.update(chunk, "latin1") : (whole += chunk)));
    return isLarge ? hash.digest("hex") : whole;
  };
  const lines = (items: Iterable<unknown>) =>
    text((write) => {
      for (const item of items) write(`${JSON.stringify(item)}\n`);
    });
  const symbols = context.symbols
    .between(1, Infinity)
    .sort((left, right) => left.position - right.position || left.definition - right.definition);
  return {
    diagnostics: reportOf(context),
    records: text((write) => printRecords(context, write)),
    json: text((write) => printJson(context, write)),
    order: lines([...model.classes, ...model.defs].map((record) => [model.nameOf(record), model.originOf(record)])),
    files: context.sources.files.map(({ path, includedAt, skipped }) => [path, placeOf(context, includedAt), skipped]),
    lets: lines(finish(listLets(database, false)).map(letJson)),
    symbols: lines(symbols),
    variables: lines(context.variables.map(({ name, position, expression }) => [name.text, position, expression.end])),
    multiclasses: lines([...context.multiclasses].map(([name, { position }]) => [name, position])),
    explanations: sampledFields(database, seed, explanations).map((subject) => explained(database, subject)),
    mismatches: context.diagnostics.errorCount === 0 ? verifyHistory(context).mismatches : [],
  };
}

/** What a diff must say however it pairs the records that have no name, and whichever it takes to have moved. */
export function observeChanges(baseline: Baseline, database: Database) {
  const { changes } = finish(diffSince(baseline, database, { valuesOnly: false, ignoredFields: [] }));
  const inPlace = changes.filter(({ status }) => status !== "reordered");
  const count = (...statuses: string[]) => inPlace.filter(({ status }) => statuses.includes(status)).length;
  return {
    isEmpty: changes.length === 0,
    growth: count("added") - count("removed", "notMade"),
    named: inPlace
      .filter(({ record }) => !record.isNumbered)
      .map(({ status, record, fields }) => `${status} ${record.kind} ${record.name} ${fields.map(({ name }) => name)}`),
  };
}

function sampledFields({ model }: Database, seed: number, count: number) {
  const random = new Random(seed);
  const records = [...model.classes, ...model.defs].filter((record) => model.fieldsOf(record).length > 0);
  return random
    .several(count, count, () => records.length > 0 && random.pick(records))
    .flatMap((record) => (record ? [`${model.nameOf(record)}.${random.pick(model.fieldsOf(record)).name}`] : []));
}

/** A def's name need not be one that can be typed, but both loads must then refuse it alike. */
function explained(database: Database, subject: string) {
  try {
    return explainOperand(database, subject, { depth: 3 }).text();
  } catch (error) {
    if (error.constructor.name !== "QuestionError") throw error;
    return error.message;
  }
}
