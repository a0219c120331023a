import type { Write } from "../../history/events.ts";
import { outcomesOf, type Outcome } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import type { Rival } from "./answers.ts";
import { describeWrite } from "./writes.ts";

const DEFS_PER_TURN = 256;

interface Victories {
  readonly first: Outcome;
  readonly defs: TableRecord[];
  /** The defms that it stands around, for a let that reaches defs that way. */
  readonly defms: Set<unknown>;
}

/**
 * The writes that end up winning in the defs where a let loses, each with its defs, most first.
 * @param progress What to report meanwhile.
 */
export function* rivalsOf(
  database: Database,
  write: Write,
  losers: readonly TableRecord[],
  progress: number,
): Work<{ rival: Rival; defs: readonly TableRecord[] }[]> {
  const { sources } = tableGenOf(database).context;
  const byWinner = new Map<unknown, Victories>();
  for (const [index, def] of losers.entries()) {
    let winner = outcomeOf(def, write);
    while (winner.beatenBy) winner = winner.beatenBy;
    const victories: Victories = byWinner.get(winner.event.subject) ?? { first: winner, defs: [], defms: new Set() };
    byWinner.set(winner.event.subject, victories);
    victories.defs.push(def);
    if (winner.event.detail) victories.defms.add(winner.event.detail);
    if (index % DEFS_PER_TURN === 0) yield progress;
  }
  return [...byWinner.values()]
    .sort((left, right) => right.defs.length - left.defs.length)
    .map(({ first, defs, defms }) => {
      const { where, ...described } = describeWrite(sources, defs[0], first);
      const rival = { ...described, where: defms.size > 1 ? `around ${defms.size} defms` : where, defs: defs.length };
      return { rival, defs };
    });
}

/** What became of a let in a def that it reaches. */
export function outcomeOf(def: TableRecord, write: Write): Outcome {
  return outcomesOf(def, write.field).find((outcome) => outcome.write === write) as Outcome;
}
