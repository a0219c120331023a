// What `diff` prints of two sides, wherever they came from.
import { withoutHidden, type Diff } from "../inspect/compare/diff.ts";
import { writeJsonReport, writeReport, writeSummary } from "../inspect/compare/report.ts";
import { Database, finish } from "../inspect/database.ts";
import { bothSidesText, explainBothSides } from "../inspect/why/both-sides.ts";
import { editsJson } from "../inspect/why/json.ts";
import { writeMarkdown } from "../inspect/why/markdown.ts";
import type { CauseModel, LoadInputs } from "../inspect/why/model.ts";
import { writeCauses } from "../inspect/why/report.ts";
import { findCauses, type Why } from "../inspect/why/why.ts";
import { languagesThat } from "../languages.ts";
import { InputError, UsageError, type Arguments, type Invocation } from "../command.ts";

const FORMATS = ["--json", "--summary", "--markdown", "--explain"];

export function checkFormat({ has }: Arguments): void {
  const [one, other] = FORMATS.filter(has);
  if (other) throw new UsageError(`${other} is text, so it does not go with ${one}`);
}

export function wantsCauses({ has }: Arguments): boolean {
  return has("--why") || has("--markdown") || has("--explain");
}

/** @param old And `current`: needed only if `wantsCauses`. */
export async function reportDiff(
  invocation: Invocation,
  whole: Diff,
  old: Database | LoadInputs | undefined,
  current: Database | undefined,
): Promise<void> {
  const { has, value, out } = invocation;
  const diff = withoutHidden(whole, { hideAnonymous: has("--hide-anonymous"), hideForeign: has("--hide-foreign") });
  const write = (line: string): void => out.writeLine(line);
  const isAlike = old instanceof Database ? old.language === current?.language : old !== undefined;
  const model = isAlike && wantsCauses(invocation) ? await current?.language.causeModel?.() : undefined;
  if (!model && (has("--why") || has("--explain")))
    throw new InputError(`causes are found only between ${languagesThat(({ causeModel }) => causeModel)} files`);
  const subject = value("--explain");
  const excerpt = subject === undefined ? undefined : findSubject(diff, subject).change;
  let why: Why | undefined;
  if (model && old && current) {
    const before = old instanceof Database ? old : model.loadAgain(old, current);
    why = finish(findCauses(diff, [before, current], model, { excerpt }));
  }

  if (has("--exit-code") && diff.changes.length > 0) invocation.foundDifference();
  if (why && model && subject !== undefined) writeExplanations(diff, why, model, subject, write);
  else if (has("--json")) writeJsonReport(diff, write, why, why && editsJson(diff, why));
  else if (has("--markdown")) writeMarkdown(diff, write, why);
  else if (why) writeCauses(diff, write, why, has("--summary"));
  else (has("--summary") ? writeSummary : writeReport)(diff, write);
}

/** A record's name can hold dots, and a field's cannot. */
function findSubject({ changes }: Diff, subject: string): { change: Diff["changes"][number]; field: string } {
  const [, name, field] = /^(.+)\.([^.]+)$/s.exec(subject) ?? [];
  if (field === undefined) throw new UsageError(`--explain takes RECORD.FIELD, and '${subject}' names no field`);
  const change = changes.find(
    ({ record, fields }) => record.name === name && fields.some((each) => each.name === field),
  );
  if (!change) throw new InputError(`${subject} is not among the changed fields`);
  return { change, field };
}

function writeExplanations(
  diff: Diff,
  why: Why,
  model: CauseModel,
  subject: string,
  write: (line: string) => void,
): void {
  const { change, field } = findSubject(diff, subject);
  for (const line of bothSidesText(explainBothSides(diff, why, model, change, field))) write(line);
}
