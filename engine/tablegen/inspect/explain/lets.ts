import { Carrier } from "../../replay/carry.ts";
import type { Write } from "../../history/events.ts";
import { LetFates, type LetFate } from "../../history/lets.ts";
import { printValue } from "../../print/values.ts";
import { fit } from "../../records/edits.ts";
import type { TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { tableGenOf } from "../open.ts";
import type { LetDefPage, LetOutcomes, LetSummary, NeverWinningLet } from "./answers.ts";
import { outcomeOf, rivalsOf } from "./rivals.ts";
import { bitRanges } from "./spelling.ts";
import { locationOf, spanAt, writtenText } from "./written-text.ts";

const DEFS_PER_TURN = 256;
const TEXT_LENGTH = 200;

interface Tally {
  wins: number;
  loses: number;
  /** The defs where it loses, kept only while it has won nowhere. */
  losers: TableRecord[];
  /** A let that reaches one def by two ways counts once, and wins if either does. */
  lastDef: number;
}

function* scan(
  defs: readonly TableRecord[],
  fates: LetFates,
  visit: (def: TableRecord, index: number, fates: LetFate[]) => void,
): Work<void> {
  for (let index = 0; index < defs.length; index++) {
    visit(defs[index], index, fates.of(defs[index]));
    if (index % DEFS_PER_TURN === 0) yield index / defs.length;
  }
}

function* tallyLets(database: Database): Work<Map<Write, Tally>> {
  const { lets, defs } = tableGenOf(database).context;
  const tallies = new Map(lets.map((write): [Write, Tally] => [write, { wins: 0, loses: 0, losers: [], lastDef: -1 }]));
  yield* scan(defs, new LetFates(), (def, index, fates) => {
    for (const isCountingWins of [true, false]) {
      for (const { write, beatenBy } of fates) {
        if ((beatenBy === undefined) !== isCountingWins) continue;
        const tally = tallies.get(write) as Tally;
        if (tally.lastDef === index) continue;
        tally.lastDef = index;
        if (!isCountingWins) tally.loses++;
        else if (tally.wins++ === 0) tally.losers = [];
        if (tally.wins === 0) tally.losers.push(def);
      }
    }
  });
  return tallies;
}

function summaryOf(database: Database, id: number, { wins, loses }: Pick<Tally, "wins" | "loses">): LetSummary {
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
  const tallies = [...(yield* database.slowIndex(tallyLets))];
  const carrier = new Carrier(tableGenOf(database).context);
  const found: NeverWinningLet[] = [];
  for (const [id, [write, tally]] of tallies.entries()) {
    if (tally.wins > 0) continue;
    let verdict: NeverWinningLet["verdict"] = tally.loses === 0 ? "unused" : "equal";
    for (let index = 0; index < tally.losers.length && verdict === "equal"; index++) {
      if (!givesFinalValue(carrier, tally.losers[index], write)) verdict = "overridden";
      if (index % DEFS_PER_TURN === 0) yield id / tallies.length;
    }
    const rivals = yield* rivalsOf(database, write, tally.losers, id / tallies.length);
    found.push({ ...summaryOf(database, id, tally), verdict, beatenBy: rivals.map(({ rival }) => rival) });
  }
  return found;
}

/** Whether the def's field is what the let would have made it. */
function givesFinalValue(carrier: Carrier, def: TableRecord, write: Write): boolean {
  if (write.mode !== "set") return false;
  const { event, through } = outcomeOf(def, write);
  const slot = def.layout.slotOf(write.field);
  const stored = def.values[slot];
  return carrier.visit(() => {
    const type = write.bits ? carrier.types.bits(write.bits.length) : def.layout.field(slot).type;
    const written = fit(carrier, write.expression.value, type);
    const value = written && fit(carrier, carrier.carry(def, [written], event, through)[0], type);
    if (write.bits) return write.bits.every((bit, index) => value?.operands[index] === stored.operands[bit]);
    // Equal lists can differ in the type that was inferred for their items.
    return value === stored || (value !== undefined && printsSame(value, stored));
  });
}

function printsSame(left: Value, right: Value): boolean {
  return left.kind === Kind.List && right.kind === Kind.List && printValue(left) === printValue(right);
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
  const { lets, defs } = tableGenOf(database).context;
  if (id >= lets.length) throw new QuestionError(`there is no let with the id ${id}`);
  const wins: { def: TableRecord }[] = [];
  const losers: TableRecord[] = [];
  const candidates = defs.filter((def) => def.layout.slotOf(lets[id].field) >= 0);
  yield* scan(candidates, new LetFates(lets[id]), (def, _index, fates) => {
    if (fates.some(({ beatenBy }) => beatenBy === undefined)) wins.push({ def });
    else if (fates.length > 0) losers.push(def);
  });
  const rivals = yield* rivalsOf(database, lets[id], losers, 1);
  const loses = rivals.flatMap(({ defs }, rival) => defs.map((def) => ({ def, rival })));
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
