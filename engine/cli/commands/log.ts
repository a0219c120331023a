import { commitsOf } from "../../host/git/range.ts";
import { Repository, short } from "../../host/git/repository.ts";
import type { LoadRequest } from "../../host/setup.ts";
import { parseSubject } from "../../inspect/browse/subject.ts";
import { fieldValueIn, isNumbered, type FieldValue, type NamedField } from "../../inspect/compare/field-value.ts";
import type { Database } from "../../inspect/database.ts";
import { QuestionError } from "../../inspect/question.ts";
import { languagesThat } from "../../languages.ts";
import { loadDatabase } from "../../load.ts";
import { ValueHistory, type ValueChange } from "../../value-history.ts";
import { InputError, UsageError, type Command } from "../../command.ts";
import { noteBorrowed, refusePipe } from "../diff-revisions.ts";

export const command: Command = {
  summary: "List the git commits that changed a field's value, newest first",
  operands: ["FILE", "RECORD.FIELD"],
  flags: [
    { name: "--json", help: "Print an array with each commit's hash and subject, and the value before and after" },
    { name: "--rev", value: "REV", help: "Start at this commit instead of HEAD; A..B stops at A" },
    { name: "--max-count", value: "N", help: "Stop after N changes" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `Each commit that touches a file of the load is evaluated, so a change is found
wherever its cause lies. In a long history, use --max-count or a range.

Examples:
  tdscope log X86.td VADDPSZrr.Predicates --max-count 3
  tdscope log X86.td ADD32rr.SchedRW --rev llvmorg-20.1.0..main --json`,

  async run({ operands: [file, operand], has, value, load, out, note }) {
    const maxCount = value("--max-count");
    if (maxCount !== undefined && !/^[1-9]\d*$/.test(maxCount))
      throw new UsageError("--max-count takes a number from 1 up");
    const subject = subjectOf(operand);
    refusePipe(file);
    const repository = Repository.around(file);
    const { from, to } = commitsOf(repository, value("--rev") ?? "HEAD");
    const [start, excluded] = to
      ? [to, from]
      : value("--rev")?.endsWith("...")
        ? [repository.resolve("HEAD"), from]
        : [from];

    let request!: LoadRequest;
    const loaded = await load(file, {
      offersRoots: false,
      loader: (wanted, options) => loadDatabase((request = wanted), { ...options, isUpdatable: true }),
    });
    if (!loaded.database.language.can.namedDefs)
      throw new UsageError(
        `log follows a record by its name, so it is for ${languagesThat(({ can }) => can.namedDefs)}`,
      );
    const working = fieldValueIn(loaded.database, subject);
    const whyMissing = working ? undefined : whyNotIn(loaded.database, operand);

    const history = new ValueHistory(repository, request, loaded, subject, { discovery: !has("--no-discovery") });
    const changes: ValueChange[] = [];
    let [isKnown, isWhole] = [working !== undefined, true];
    for await (const event of history.from(start, excluded)) {
      if (event.kind === "start") {
        noteBorrowed({ note }, event.borrowed, "in every commit without it");
        isKnown ||= event.value !== undefined;
        if (event.skipped.length > 0)
          note(`the newest commits do not evaluate: ${event.skipped.map(short).join(", ")}`);
        if (!isKnown) note(`looking in earlier commits, since ${whyMissing}`);
        else if (!has("--rev") && working?.fingerprint !== event.value?.fingerprint)
          note(`the working tree has a change that is not committed: ${changeText(event.value, working)}`);
      } else if (event.kind === "gap") {
        isWhole = false;
        note(`earlier changes are unknown: ${event.reason}`);
      } else if (event.kind === "change") {
        if (!has("--json")) out.write(textOf(event.change));
        out.flush();
        if (changes.push(event.change) === Number(maxCount)) break;
      }
    }
    if (!isKnown && changes.length === 0) throw new InputError(`no commit was found that has ${operand}`);
    if (has("--json")) out.writeJson(changes.map(jsonOf));
    else if (changes.length === 0)
      out.writeLine(`No commit ${isWhole ? "" : "that could be compared "}changed ${operand}`);
  },
};

/** It need not exist any more, so it is read without a database. */
function subjectOf(operand: string): NamedField {
  const [, prefix, record, field] = /^(class:)?(.+)\.([^.]+)$/s.exec(operand) ?? [];
  if (field === undefined) throw new UsageError(`log needs a field, as in ${operand}.FIELD`);
  if (isNumbered(record))
    throw new UsageError(`'${record}' is another record in each commit; name a field that holds it`);
  return { record, field, kind: prefix ? "class" : undefined };
}

function whyNotIn({ model }: Database, operand: string): string {
  try {
    parseSubject(model, operand);
    return `'${operand}' is a record, not a field`;
  } catch (error) {
    if (error instanceof QuestionError) return error.message;
    throw error;
  }
}

function textOf({ commit, before, after, skipped }: ValueChange): string {
  const day = new Date(commit.time * 1000).toISOString().slice(0, 10);
  const doubt = skipped.length > 0 ? `    or in ${skipped.map(short).join(", ")}, which cannot be evaluated\n` : "";
  return `${short(commit.id)} ${day} ${commit.subject} (${commit.author})\n    ${changeText(before, after)}\n${doubt}`;
}

function changeText(before: FieldValue | undefined, after: FieldValue | undefined): string {
  if (!before || !after) return before ? `removed: ${before.shown}` : `added: ${after?.shown}`;
  if (before.shown !== after.shown) return `${before.shown} -> ${after.shown}`;
  return before.printed === after.printed ? `${after.shown}, changed inside` : `${before.printed} -> ${after.printed}`;
}

function jsonOf({ commit: { id, subject, author, time }, before, after, skipped }: ValueChange): object {
  const values = { before: before?.printed ?? null, after: after?.printed ?? null };
  const date = new Date(time * 1000).toISOString();
  return { commit: id, subject, ...values, author, date, ...(skipped.length > 0 && { skipped }) };
}
