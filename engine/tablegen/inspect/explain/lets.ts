import type { Write } from "../../history/events.ts";
import { LetReach } from "../../history/let-reach.ts";
import { LetFates, outcomesOfLets, WriteShapes } from "../../history/lets.ts";
import type { Outcome } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { append } from "../../../inspect/query/caches.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { tableGenOf } from "../open.ts";
import type { LetDefPage, LetOutcomes, LetSummary, NeverWinningLet } from "./answers.ts";
import { Rivals } from "./rivals.ts";
import { bitRanges } from "../spelling.ts";
import { Verdicts } from "./verdicts.ts";
import { locationOf, spanAt, writtenText } from "./written-text.ts";

const DEFS_PER_TURN = 256;
const TEXT_LENGTH = 200;

interface Tally {
  wins: number;
  loses: number;
}

function inTurns<Item>(items: readonly Item[], visit: (item: Item) => void): Work<void> {
  return inSteps(items.length, DEFS_PER_TURN, (index) => visit(items[index]));
}

/** The defs in groups that have the same writes in the same order, so that a let has one fate in each group. */
function* alikeDefs(database: Database): Work<TableRecord[][]> {
  const shapes = new WriteShapes();
  const groups = new Map<string, TableRecord[]>();
  yield* inTurns(tableGenOf(database).context.defs, (def) => append(groups, shapes.of(def), def));
  return [...groups.values()];
}

/** Defs that have the same writes of one field, whatever else they write. */
interface FieldGroup {
  readonly field: Name;
  readonly defs: readonly TableRecord[];
}

/** For each field of the lets that `fates` follows, the defs that they reach. */
function* fieldGroups(database: Database, fates: LetFates): Work<FieldGroup[]> {
  const shapes = new WriteShapes();
  const groups = new Map<string, { field: Name; alike: TableRecord[][] }>();
  yield* inTurns(yield* database.slowIndex(alikeDefs), (defs) => {
    for (const field of fates.fieldsOf(defs[0])) {
      const key = `${field.id} ${shapes.of(defs[0], field)}`;
      if (!groups.get(key)?.alike.push(defs)) groups.set(key, { field, alike: [defs] });
    }
  });
  return [...groups.values()].map(({ field, alike }) => ({ field, defs: alike.flat() }));
}

export function* tallyLets(database: Database): Work<Map<Write, Tally>> {
  const fates = new LetFates();
  const reach = new LetReach();
  const victories = new Map<Write, number>();
  yield* inTurns(yield* database.slowIndex(alikeDefs), (defs) => {
    const { reaching, winning } = fates.of(defs[0]);
    reach.add(reaching, defs.length);
    for (const write of winning) victories.set(write, (victories.get(write) ?? 0) + defs.length);
  });
  const reached = reach.counts();
  return new Map(
    tableGenOf(database).context.lets.map((write) => {
      const wins = victories.get(write) ?? 0;
      return [write, { wins, loses: (reached.get(write) ?? 0) - wins }];
    }),
  );
}

function summaryOf(database: Database, id: number, tally: Tally): LetSummary {
  return { ...describeLet(database, id), ...tally };
}

export function describeLet(database: Database, id: number): Omit<LetSummary, keyof Tally> {
  const { sources, lets } = tableGenOf(database).context;
  const { field, position, expression, bits, mode } = lets[id];
  return {
    id,
    field: field.text,
    target: `${mode === "set" ? "" : `${mode} `}${field.text}${bits ? `{${bitRanges(bits)}}` : ""}`,
    location: locationOf(sources, spanAt(position, field.text.length)),
    text: writtenText(sources, expression, TEXT_LENGTH),
  };
}

/** In the order of reading. */
export function* letSummaries(database: Database): Work<LetSummary[]> {
  const tallies = yield* database.slowIndex(tallyLets);
  return [...tallies.values()].map((tally, id) => summaryOf(database, id, tally));
}

export function* neverWinningLets(database: Database): Work<NeverWinningLet[]> {
  const { context } = tableGenOf(database);
  const tallies = [...(yield* database.slowIndex(tallyLets))];
  const rivals = new Map(tallies.filter(([, { wins }]) => wins === 0).map(([write]) => [write, new Rivals()]));
  const losers = new Set(rivals.keys());
  const verdicts = new Verdicts(context);
  yield* inTurns(yield* fieldGroups(database, new LetFates(losers)), ({ field, defs }) => {
    const outcomes = outcomesOfLets(defs[0], field, losers);
    for (const [write, outcome] of outcomes) rivals.get(write)?.add(outcome, defs[0], defs.length);
    verdicts.compare(defs, field, outcomes);
  });
  return tallies.flatMap(([write, tally], id) => {
    const beatenBy = rivals
      .get(write)
      ?.ranked(context.sources)
      .map(({ rival }) => rival);
    if (beatenBy === undefined) return [];
    const verdict = tally.loses === 0 ? "unused" : verdicts.differs(write) ? "overridden" : "equal";
    return [{ ...summaryOf(database, id, tally), verdict, beatenBy }];
  });
}

interface LetDetail {
  readonly outcomes: LetOutcomes;
  readonly wins: readonly { readonly def: TableRecord; readonly rival?: number }[];
  readonly loses: LetDetail["wins"];
}

/** Only the latest is kept: all of them together would take more memory than the records. */
function latestDetail(): { detail?: LetDetail } {
  return {};
}

function* detailOf(database: Database, id: number): Work<LetDetail> {
  const latest = database.index(latestDetail);
  if (latest.detail?.outcomes.summary.id === id) return latest.detail;
  const { lets, sources } = tableGenOf(database).context;
  if (id >= lets.length) throw new QuestionError(`there is no let with the id ${id}`);
  const write = lets[id];
  const only = new Set([write]);
  const fates = new LetFates(only);
  const beaters = new Rivals();
  const winning: FieldGroup["defs"][] = [];
  const losing = new Map<object, FieldGroup["defs"][]>();
  yield* inTurns(yield* fieldGroups(database, fates), ({ field, defs }) => {
    if (fates.of(defs[0]).winning.has(write)) return void winning.push(defs);
    const outcome = outcomesOfLets(defs[0], field, only).get(write) as Outcome;
    append(losing, beaters.add(outcome, defs[0], defs.length), defs);
  });
  const inOrder = (some: FieldGroup["defs"][] = []): TableRecord[] =>
    some.flat().sort((left, right) => left.tick - right.tick);
  const rivals = beaters.ranked(sources);
  const wins = inOrder(winning).map((def) => ({ def }));
  const loses = rivals.flatMap(({ winner }, rival) => inOrder(losing.get(winner)).map((def) => ({ def, rival })));
  const summary = summaryOf(database, id, { wins: wins.length, loses: loses.length });
  return (latest.detail = { wins, loses, outcomes: { summary, beatenBy: rivals.map(({ rival }) => rival) } });
}

export function* letOutcomes(database: Database, id: number): Work<LetOutcomes> {
  return (yield* detailOf(database, id)).outcomes;
}

export function* letDefs(
  database: Database,
  id: number,
  outcome: "wins" | "loses",
  start: number,
  count: number,
): Work<LetDefPage> {
  const all = (yield* detailOf(database, id))[outcome];
  return {
    total: all.length,
    rows: all.slice(start, start + count).map(({ def, rival }) => ({ record: recordRef(database.model, def), rival })),
  };
}
