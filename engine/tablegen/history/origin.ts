import type { Position } from "../../context/sources.ts";
import type { TableRecord } from "../records/record.ts";
import { EventKind, eventsOf, type Expansion, type Frame, type Round } from "./events.ts";

/** The record's own place, then each `defm`'s use of a multiclass, as the reference lists them. */
export function locationsOf(record: TableRecord): Position[] {
  const positions: Position[] = [];
  for (let event = record.history; event !== undefined; event = event.previous) {
    if (event.kind === EventKind.Substitute && event.detail)
      positions.push((event.subject as Expansion).arguments.start);
  }
  positions.push(record.position);
  return positions.reverse();
}

/** The expansions and loop rounds that made a record, outermost first, as they nest in the source. */
export function framesOf(record: TableRecord): Frame[] {
  // Most records of a header have none, and a table's first screen asks about each.
  let last = record.history;
  while (last !== undefined && last.kind !== EventKind.Substitute) last = last.previous;
  if (last === undefined) return [];
  const expansions: Expansion[] = [];
  // A round belongs inside the expansion of the multiclass that holds its loop, however late the loop was run.
  const roundsInside: Round[][] = [[]];
  for (const event of eventsOf(record.history)) {
    if (event.kind !== EventKind.Substitute) continue;
    for (let frame = event.subject; frame !== undefined; frame = frame.outer) {
      if (frame.kind === "round") roundsInside[Math.max(0, expansions.length - frame.delay)].push(frame);
      else roundsInside[expansions.push(frame)] = [];
    }
  }
  return roundsInside
    .map((rounds, level) => [
      ...expansions.slice(level, level + 1),
      ...rounds.sort((left, right) => left.loop.position - right.loop.position),
    ])
    .reverse()
    .flat();
}

export function positionOfFrame(frame: Frame): Position {
  if (frame.kind === "round") return frame.loop.position;
  return "label" in frame.user ? frame.arguments.start : frame.user.position;
}
