import type { Sources } from "../../../context/sources.ts";
import type { Defm } from "../../history/events.ts";
import type { Outcome } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Rival } from "./answers.ts";
import { describeWrite } from "./writes.ts";

interface Victories {
  readonly first: Outcome;
  readonly firstDef: TableRecord;
  defs: number;
  /** The defms that it stands around, for a let that reaches defs that way. */
  readonly defms: Set<Defm>;
}

/** Counts the writes that end up winning in the defs where one let loses. */
export class Rivals {
  private readonly byWinner = new Map<object, Victories>();

  /** For `count` defs that are written as `def` is. Gives the write or declaration that wins in them. */
  add(loser: Outcome, def: TableRecord, count: number): object {
    let winner = loser;
    while (winner.beatenBy) winner = winner.beatenBy;
    const { subject, detail } = winner.event;
    const victories = this.byWinner.get(subject) ?? { first: winner, firstDef: def, defs: 0, defms: new Set() };
    this.byWinner.set(subject, victories);
    victories.defs += count;
    if (detail) victories.defms.add(detail);
    return subject;
  }

  /** Most defs first. */
  ranked(sources: Sources): { winner: object; rival: Rival }[] {
    return [...this.byWinner]
      .sort(([, left], [, right]) => right.defs - left.defs)
      .map(([winner, { first, firstDef, defs, defms }]) => {
        const { where, ...described } = describeWrite(sources, firstDef, first);
        return { winner, rival: { ...described, where: defms.size > 1 ? `around ${defms.size} defms` : where, defs } };
      });
  }
}
