import type { Write } from "../../history/events.ts";
import { LetFates, outcomesOfLets, WriteShapes } from "../../history/lets.ts";
import type { Outcome } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { append } from "../../../inspect/query/caches.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { tableGenOf } from "../open.ts";
import type { LetDefPage, LetOutcomes, LetSummary, NeverWinningLet } from "./answers.ts";
import { Rivals } from "./rivals.ts";
import { bitRanges } from "./spelling.ts";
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

function* tallyLets(database: Database): Work<Map<Write, Tally>> {
  const { lets } = tableGenOf(database).context;
  const tallies = new Map(lets.map((write): [Write, Tally] => [write, { wins: 0, loses: 0 }]));
  const fates = new LetFates();
  yield* inTurns(yield* database.slowIndex(alikeDefs), (defs) => {
    for (const [write, wins] of fates.of(defs[0]))
      (tallies.get(write) as Tally)[wins ? "wins" : "loses"] += defs.length;
  });
  return tallies;
}

function summaryOf(database: Database, id: number, { wins, loses }: Tally): LetSummary {
  const { sources, lets } = tableGenOf(database).context;
  const { field, position, expression, bits, mode } = lets[id];
  return {
    id,
    field: field.text,
    target: `${mode === "set" ? "" : `${mode} `}${field.text}${bits ? `{${bitRanges(bits)}}` : ""}`,
    location: locationOf(sources, spanAt(position, field.text.length)),
    text: writtenText(sources, expression, TEXT_LENGTH),
    wins,
    loses,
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
  const fates = new LetFates();
  const verdicts = new Verdicts(context);
  yield* inTurns(yield* database.slowIndex(alikeDefs), (defs) => {
    const losers = new Set([...fates.of(defs[0]).keys()].filter((write) => rivals.has(write)));
    const outcomes = outcomesOfLets(defs[0], losers);
    for (const [write, outcome] of outcomes) rivals.get(write)?.add(outcome, defs[0], defs.length);
    verdicts.compare(defs, outcomes);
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
  const fates = new LetFates(write);
  const beaters = new Rivals();
  const winning: TableRecord[][] = [];
  const losing = new Map<object, TableRecord[][]>();
  const groups = (yield* database.slowIndex(alikeDefs)).filter(([def]) => def.layout.slotOf(write.field) >= 0);
  yield* inTurns(groups, (defs) => {
    const isWinning = fates.of(defs[0]).get(write);
    if (isWinning) winning.push(defs);
    if (isWinning !== false) return;
    const outcome = outcomesOfLets(defs[0], new Set([write])).get(write) as Outcome;
    append(losing, beaters.add(outcome, defs[0], defs.length), defs);
  });
  const inOrder = (some: TableRecord[][] = []): TableRecord[] =>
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
