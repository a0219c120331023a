import type { Database, Work } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import type { LetSummary, NeverWinningLet } from "../explain/answers.ts";
import { letDefs, letOutcomes, letSummaries, neverWinningLets } from "../explain/lets.ts";
import { lineOf } from "./json.ts";
import { clipped, columns, counted, page, section } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";

const TEXT_LENGTH = 80;
const RIVALS_LISTED = 3;

/** It has a verdict in the list of those that never win. */
export type ListedLet = LetSummary & Partial<NeverWinningLet>;

export function listLets(database: Database, neverWins: boolean): Work<readonly ListedLet[]> {
  return neverWins ? database.slowIndex(neverWinningLets) : letSummaries(database);
}

/** One object of `tdscope lets --json`. */
export function letJson({ location, field, wins, loses, text, verdict, beatenBy }: ListedLet): object {
  const losesTo = beatenBy?.map(({ location, text, defs }) => ({ ...lineOf(location), text, defs }));
  return { ...lineOf(location), field, wins, loses, text, ...(verdict && { verdict, losesTo }) };
}

/** A table with a row for each let. */
export function letsText(lets: readonly ListedLet[], placeOf: (location: SourceLocation) => string): string {
  if (lets.length === 0) return "No lets.\n";
  const rows = lets.map((summary) => {
    const { location, wins, loses, verdict, beatenBy = [] } = summary;
    const places = beatenBy.slice(0, RIVALS_LISTED).map((rival) => placeOf(rival.location));
    if (beatenBy.length > RIVALS_LISTED) places.push(`${beatenBy.length - RIVALS_LISTED} more`);
    const rivals = places.length > 0 ? `  (loses to ${places.join(", ")})` : "";
    return [placeOf(location), verdict ?? String(wins), String(loses), itemOf(summary) + rivals];
  });
  return page(columns([["place", lets[0].verdict ? "verdict" : "wins", "loses", "let"], ...rows]));
}

/** One let, its rivals, and up to `mostDefs` of the defs where it wins, and of those where it loses. */
export function* letText(database: Database, id: number, mostDefs: number): Work<string> {
  const { summary, beatenBy } = yield* letOutcomes(database, id);
  const rivals = beatenBy.map(({ location, text, where, defs }) => [
    placeText(database, location),
    `${clipped(text, TEXT_LENGTH)}  (${where}; ${counted(defs, "def")})`,
  ]);
  const lines = [
    `${placeText(database, summary.location)}  let ${itemOf(summary)}`,
    `Wins in ${counted(summary.wins, "def")}, loses in ${summary.loses}.`,
    ...section("Loses to", columns(rivals)),
  ];
  for (const outcome of ["loses", "wins"] as const) {
    const count = Math.min(mostDefs, summary[outcome]);
    const { total, rows } = yield* letDefs(database, id, outcome, 0, count);
    const defs = rows.map(({ record, rival }) => [
      record.label === undefined ? record.name : `${record.label} (${record.name})`,
      rival === undefined || rivals.length < 2 ? "" : `to ${rivals[rival][0]}`,
    ]);
    if (total > count) defs.push([`and ${total - count} more`]);
    for (const line of section(`Defs where it ${outcome}`, columns(defs))) lines.push(line);
  }
  return page(lines);
}

export function itemOf({ target, text }: LetSummary): string {
  return `${target} = ${clipped(text, TEXT_LENGTH)}`;
}
