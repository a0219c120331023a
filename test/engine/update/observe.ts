import { createHash } from "node:crypto";
import { describeChange, type FieldChange } from "../../../engine/inspect/compare/describe.ts";
import { diffSince, type Baseline } from "../../../engine/inspect/compare/earlier-state.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { printJson, printRecords, type TableGenContext } from "../../../engine/tablegen/index.ts";
import { explainOperand } from "../../../engine/tablegen/inspect/report/explain.ts";
import { letJson, listLets } from "../../../engine/tablegen/inspect/report/lets.ts";
import { nearMissText } from "../../../engine/tablegen/inspect/report/why-not.ts";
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
    nearMisses: sampledFields(database, seed, explanations).map((subject) =>
      nearMissText(database, subject.replace(/\.\w+$/, "9")),
    ),
    mismatches: context.diagnostics.errorCount === 0 ? verifyHistory(context).mismatches : [],
  };
}

/** What a diff must say however it pairs the records that have no name, and whichever it takes to have moved. */
export function observeChanges(baseline: Baseline, database: Database) {
  const diff = finish(diffSince(baseline, database, { valuesOnly: false, ignoredFields: [] }));
  const count = (...statuses: string[]) => diff.changes.filter(({ status }) => statuses.includes(status)).length;
  const named = diff.changes.filter(({ status, record }) => status !== "reordered" && !record.isNumbered);
  return {
    isEmpty: diff.changes.length === 0,
    growth: count("added") - count("removed", "notMade"),
    named: named.flatMap((change) => {
      const line = `${change.status} ${change.record.kind} ${change.record.name}`;
      const fields = change.status === "changed" ? describeChange(diff, change, "printed") : [];
      return fields.length === 0 ? [line] : fields.filter(isMoreThanATwin).map(({ field }) => `${line} ${field}`);
    }),
  };
}

/** A field that holds one of two equal anonymous records has changed or not, as those are paired. */
function isMoreThanATwin({ before, after, types, within }: FieldChange) {
  const [old, current] = [before, after].map((text) => text?.replace(/anonymous_\d+/g, ""));
  return old !== current || types !== undefined || within !== undefined;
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
