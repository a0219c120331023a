import type { Database, Work } from "../database.ts";
import { pathsOfFile } from "../file-paths.ts";
import { QuestionError } from "../question.ts";
import { baseName } from "../text.ts";
import { readingsOf } from "./files.ts";
import type { Made, SourceModel } from "./model.ts";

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
  const { dump } = database.model;
  if (dump && (line < dump.line || line > reading.lineCount))
    throw new QuestionError(`line ${line} is not in dump ${dump.number} of ${baseName(path)}; --dump opens another`);
  if (line > reading.lineCount) throw new QuestionError(`${baseName(path)} ends before line ${line}`);
  if (!withMade) return { file: path, line };
  const start = reading.lineStart(line);
  const span = { start, end: start + reading.lineText(line).length };
  const made = yield* source.madeOnLine(database, path, span);
  return { file: path, line, made };
}
