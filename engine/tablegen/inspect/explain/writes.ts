import type { Sources } from "../../../context/sources.ts";
import { EventKind } from "../../history/events.ts";
import { outcomesOf, type FieldEvent, type Outcome } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { WriteEntry } from "./answers.ts";
import { defmName, ownerName } from "./describe-event.ts";
import { explainerOf } from "./explainer.ts";
import { bitRanges } from "./spelling.ts";
import { locationOf, spanAt, writtenText } from "./written-text.ts";

const TEXT_LENGTH = 2_000;

/** Latest first. */
export function fieldWrites(database: Database, key: RecordKey, field: string): WriteEntry[] {
  const explainer = explainerOf(database);
  const record = explainer.record(key);
  const { sources, lets } = explainer.context;
  const outcomes = outcomesOf(record, explainer.field(record, field));
  const isSliced = outcomes.some(({ write }) => write?.bits);
  return outcomes.map((outcome) => {
    const { write, through, winningBits, beatenBy } = outcome;
    const letId = write && write.place !== "declaration" ? lets.indexOf(write) : undefined;
    const slice = isSliced && !beatenBy ? winningBits : write?.bits;
    return {
      ...describeWrite(sources, record, outcome),
      wins: beatenBy === undefined,
      ...(write?.bits && { bits: write.bits.toReversed() }),
      ...(winningBits && { winningBits }),
      ...(slice && { slice: bitRanges(slice) }),
      rule: ruleFor(outcome, outcomes),
      through: through.map(({ subject }) => ({
        parent: explainer.ref(subject.arguments.target),
        location: locationOf(sources, subject.arguments),
      })),
      ...(letId !== undefined && { letId }),
    };
  });
}

/** How many writes of each field lost, for the fields that have any. A declaration without a value does not count. */
export function overrideCounts(database: Database, key: RecordKey): Record<string, number> {
  const record = explainerOf(database).record(key);
  const counts = record.layout
    .fields()
    .map(
      ({ name }) =>
        [name.text, outcomesOf(record, name).filter(({ write, beatenBy }) => write && beatenBy).length] as const,
    );
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

export function describeWrite(
  sources: Sources,
  record: TableRecord,
  { event, through }: FieldEvent,
): Pick<WriteEntry, "kind" | "location" | "text" | "where"> {
  const subject = ownerName(through.at(-1)?.subject.arguments.target ?? record);
  if (event.kind === EventKind.Declare) {
    return {
      kind: "declaration",
      location: locationOf(sources, spanAt(event.subject.position, event.subject.name.text.length)),
      text: "?",
      where: `in ${subject}`,
    };
  }
  const { place, mode, position, field, expression } = event.subject;
  const around = event.detail ? defmName(sources, event.detail) : subject;
  return {
    kind: place === "declaration" ? "declaration" : mode === "set" ? "let" : mode,
    location: locationOf(sources, spanAt(position, field.text.length)),
    text: writtenText(sources, expression, TEXT_LENGTH),
    where: place === "outer" ? `around ${around}` : `in ${subject}`,
  };
}

function ruleFor(outcome: Outcome, all: readonly Outcome[]): string {
  const { beatenBy, isExtended, write, winningBits } = outcome;
  if (write === undefined && outcome === all.at(-1)) {
    return beatenBy ? "It leaves the value to later writes." : `Nothing sets ${all.length > 1 ? "these bits" : "it"}.`;
  }
  if (beatenBy) return `Overridden: ${precedence(beatenBy, outcome)}`;
  if (isExtended) return "It is still part of the value: a later let joins more to it.";
  if (write && write.mode !== "set")
    return `It is joined ${write.mode === "append" ? "after" : "before"} the value that the field had by then.`;
  const written = write?.bits?.length ?? all.reduce((width, each) => width + (each.winningBits?.length ?? 0), 0);
  if (winningBits && winningBits.length < written) {
    return `Later writes cover the rest of ${write?.bits ? `its bits ${bitRanges(write.bits)}` : "the field"}.`;
  }
  const loser = all.find((each) => each.beatenBy === outcome && (each.write || each !== all.at(-1)));
  if (loser === undefined) return "Nothing overrides it.";
  const reason = precedence(outcome, loser);
  return reason[0].toUpperCase() + reason.slice(1);
}

type Rank = "parent" | "outer" | "body" | "defm-class" | "around-defm";

/** Why one write came after another, told of the innermost record or class in which both take effect. */
function precedence(later: Outcome, earlier: Outcome): string {
  let level = 0;
  while (level < later.through.length && later.through[level] === earlier.through[level]) level++;
  const own = level === 0 ? "the record" : `class ${later.through[level - 1].subject.arguments.target.label}`;
  const parent = (outcome: Outcome): string | undefined => outcome.through[level]?.subject.arguments.target.label;
  const beaten = rankOf(earlier, level);
  switch (rankOf(later, level)) {
    case "parent":
      return `the parent ${parent(later)} is listed after ${parent(earlier)}, and a later parent replaces every field that it has${later.write ? "" : ", even with ?"}.`;
    case "outer":
      return beaten === "outer"
        ? "of two enclosing lets, the inner or later one is applied last."
        : `a let around ${own} is applied after its parents.`;
    case "body":
      if (beaten === "body") return `in the body of ${own}, a later line beats an earlier one.`;
      return `the body of ${own} is applied after ${beaten === "outer" ? "the lets around it" : "its parents"}.`;
    case "defm-class":
      return `the class ${parent(later)} is listed on a defm, and so is applied after everything inside the multiclass.`;
    case "around-defm": {
      const isSameDefm = beaten === "around-defm" && later.event.detail === earlier.event.detail;
      return isSameDefm
        ? "of two lets around one defm, the inner or later one is applied last."
        : `a let around a defm is applied after ${beaten === "defm-class" ? "the classes listed on it" : "everything inside the multiclass"}.`;
    }
  }
}

function rankOf({ event, through, write }: Outcome, level: number): Rank {
  const parent = through.at(level);
  if (parent) return parent.kind === EventKind.Inherit && parent.detail ? "defm-class" : "parent";
  return write?.place !== "outer" ? "body" : event.detail ? "around-defm" : "outer";
}
