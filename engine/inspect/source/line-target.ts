import type { Span } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { pathsOfFile } from "../file-paths.ts";
import { QuestionError } from "../question.ts";
import { baseName } from "../text.ts";
import { readingsOf } from "./files.ts";
import type { Made, SourceModel } from "./model.ts";

/** A line may be a whole generated file. */
const COLUMNS_SEARCHED = 2_000;

export interface LineTarget {
  /** As the load spells it. */
  readonly file: string;
  readonly line: number;
  readonly made?: Made;
}

/** Finds a line that is named from outside the load, with what it made if that is wanted. */
export function* lineTarget(
  source: SourceModel,
  database: Database,
  { file, line, withMade }: { file: string; line: number; withMade: boolean },
): Work<LineTarget> {
  const path = pathsOfFile(database, file).at(0) ?? file;
  const [reading] = readingsOf(database, path);
  if (line > reading.lineCount) throw new QuestionError(`${baseName(path)} ends before line ${line}`);
  if (!withMade) return { file: path, line };
  const start = reading.lineStart(line);
  const span = { start, end: start + reading.lineText(line).length };
  const made = source.madeOnLine ? yield* source.madeOnLine(database, path, span) : firstNamed(source, database, span);
  return { file: path, line, made };
}

/** In a language without statements, a line stands for the first record that it names. */
function firstNamed(source: SourceModel, database: Database, { start, end }: Span): Made | undefined {
  for (let position = start; position < Math.min(end, start + COLUMNS_SEARCHED); position++) {
    const mention = source.mentionAt(database, position);
    const opens = mention && source.detailsOf(database, mention, undefined).opens;
    if (opens?.subject.kind === "def") return opens;
  }
  return undefined;
}
