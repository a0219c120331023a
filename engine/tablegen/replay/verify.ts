import { toDisplay } from "../../context/bytes.ts";
import type { TableGenContext } from "../context.ts";
import { nameOf, quoteValue } from "../print/values.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import type { Value } from "../values/value.ts";
import { eventsOf, type HistoryEvent } from "../history/events.ts";
import { ReplayEnvironment, ReplayFault } from "./replay-environment.ts";
import { Replay } from "./replay.ts";

export interface Mismatch {
  readonly record: string;
  readonly field: string;
  readonly stored: string;
  readonly replayed: string;
}

export interface Verification {
  readonly records: number;
  readonly fields: number;
  readonly mismatches: readonly Mismatch[];
}

class PlainReplay extends Replay {
  private readonly classStates = new Map<HistoryEvent, TableRecord>();

  run(real: TableRecord, history = real.history): TableRecord {
    const scratch = this.scratchFor(real);
    for (const event of eventsOf(history)) this.apply(real, scratch, event);
    return scratch;
  }

  protected stateOf(parent: TableClass, history: HistoryEvent): TableRecord {
    const state = this.classStates.get(history) ?? this.run(parent, history);
    this.classStates.set(history, state);
    return state;
  }
}

/** Replays every class and def from its history alone, and compares each field with what the load stored. */
export function verifyHistory(context: TableGenContext): Verification {
  const replay = new PlainReplay(new ReplayEnvironment(context));
  const records = [...context.classes.values(), ...context.defs];
  const mismatches = records.flatMap((record) => replay.env.visit(() => mismatchesOf(record, replay)));
  return {
    records: records.length,
    fields: records.reduce((count, record) => count + record.values.length, 0),
    mismatches,
  };
}

function mismatchesOf(real: TableRecord, replay: PlainReplay): Mismatch[] {
  const record = toDisplay(nameOf(real));
  let scratch: TableRecord;
  try {
    scratch = replay.run(real);
  } catch (error) {
    if (!(error instanceof ReplayFault)) throw error;
    return [{ record, field: "NAME", stored: "a finished record", replayed: `an error: ${error.message}` }];
  }
  const mismatches: Mismatch[] = [];
  const compare = (field: string, stored: Value | undefined, replayed: Value | undefined): void => {
    const show = (value: Value | undefined): string => (value ? quoteValue(value) : "no such field");
    if (stored !== replayed) mismatches.push({ record, field, stored: show(stored), replayed: show(replayed) });
  };
  compare("NAME", real.name, scratch.name);
  const { layout } = real.layout.size >= scratch.layout.size ? real : scratch;
  for (let slot = 0; slot < layout.size; slot++)
    compare(layout.field(slot).name.text, real.values[slot], scratch.values[slot]);
  return mismatches;
}
