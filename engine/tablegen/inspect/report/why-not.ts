import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import { finish, type Database } from "../../../inspect/database.ts";
import { pathsNamed } from "../../../inspect/file-paths.ts";
import type { ExplainChoice } from "../../../inspect/language.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { clipped, columns, page, section } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";
import { tableGenOf } from "../open.ts";
import type { LetInRecord } from "../why-not/answers.ts";
import { isLeftAlone, letInRecord, missedLets } from "../why-not/missed-lets.ts";
import { nearMisses } from "../why-not/missing-name.ts";

export type LetChoice = Pick<ExplainChoice, "whyNot" | "letAt">;

/** Nothing if none were asked for, and the field does not have its default. */
export function chosenLets(
  database: Database,
  record: RecordKey,
  field: string | undefined,
  { whyNot, letAt }: LetChoice,
): LetInRecord[] | undefined {
  if (letAt !== undefined) return letsOnLine(database, letAt, field).map((id) => letInRecord(database, record, id));
  if (field === undefined || !(whyNot || isLeftAlone(database, record, field))) return undefined;
  return missedLets(database, record, field).map((missed) => ({ ...missed, fate: "misses" }));
}

export function letLines(
  database: Database,
  record: RecordKey,
  field: string | undefined,
  choice: LetChoice,
): string[] {
  const lines = (chosenLets(database, record, field, choice) ?? []).flatMap(
    ({ fate, location, text, reason, neighbour }) => [
      `${fate.padEnd(6)}  ${placeText(database, location)}  ${clipped(text, Infinity)}`,
      `        ${reason}${neighbour ? ` It reaches ${neighbour.label ?? neighbour.name}.` : ""}`,
    ],
  );
  if (choice.letAt !== undefined) return section(`Lets at ${choice.letAt}`, lines);
  return section("Lets nearby that do not reach it", choice.whyNot && lines.length === 0 ? ["None."] : lines);
}

/** Empty if no statement comes near. */
export function nearMissText(database: Database, name: string): string {
  const lines = finish(nearMisses(database, name)).flatMap((statements, index) => {
    const rows = statements.flatMap(({ text, location, obstacle }) => [
      [placeText(database, location), clipped(text, Infinity)],
      ...(obstacle ? [["", `^ ${clipped(obstacle, Infinity)}`]] : []),
    ]);
    return section(index === 0 ? "Nearest to making it, outermost first" : "As near", columns(rows));
  });
  return lines.length === 0 ? "" : page([`${name} was not made`, ...lines]);
}

function letsOnLine(database: Database, place: string, field: string | undefined): number[] {
  const { lets, sources } = tableGenOf(database).context;
  const colon = place.lastIndexOf(":");
  const [name, line] = [place.slice(0, colon), Number(place.slice(colon + 1))];
  const paths = pathsNamed(database, name);
  if (paths.length === 0) throw new QuestionError(`the load read no file named '${name}'`);
  const ids = [...lets.keys()].filter((id) => {
    const { position, field: written } = lets[id];
    const file = sources.fileAt(position);
    return (field ?? written.text) === written.text && paths.includes(file.path) && file.lineAt(position) === line;
  });
  if (ids.length === 0) throw new QuestionError(`there is no let${field ? ` of '${field}'` : ""} at ${place}`);
  return ids;
}
