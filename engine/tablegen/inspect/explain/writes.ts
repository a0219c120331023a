import { memoize } from "../../../context/memoize.ts";
import type { Sources } from "../../../context/sources.ts";
import { EventKind, type Write } from "../../history/events.ts";
import { parentsOn, type FieldEvent, type Outcome, type ParentEvent } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import { hex } from "../../../inspect/browse/bit-slices.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { WriteEntry } from "./answers.ts";
import { defmName, ownerName } from "./describe-event.ts";
import { explainerOf } from "./explainer.ts";
import { bitRanges } from "../spelling.ts";
import { locationOf, spanAt, writtenText } from "./written-text.ts";

const TEXT_LENGTH = 2_000;
const LEAST_HEX_WIDTH = 8;

/** Latest first. */
export function fieldWrites(database: Database, key: RecordKey, field: string, onlyWinners = false): WriteEntry[] {
  const { outcomes, tell } = writeTeller(database, key, field);
  return outcomes.filter(({ beatenBy }) => !(onlyWinners && beatenBy)).map(tell);
}

/** What became of each write, latest first, and a function that puts one of them into words. */
export function writeTeller(
  database: Database,
  key: RecordKey,
  field: string,
): { outcomes: Outcome[]; isSliced: boolean; tell: (outcome: Outcome) => WriteEntry } {
  const explainer = explainerOf(database);
  const record = explainer.record(key);
  const { sources } = explainer.context;
  const name = explainer.field(record, field);
  const outcomes = explainer.outcomes(record, name);
  const stored = record.values[record.layout.slotOf(name)];
  const listing = memoize(({ subject }: ParentEvent) => ({
    parent: explainer.ref(subject.arguments.target),
    location: locationOf(sources, subject.arguments),
  }));
  const isSliced = outcomes.some(({ write }) => write?.bits);
  const tell = (outcome: Outcome): WriteEntry => {
    const { write, route, winningBits, beatenBy } = outcome;
    const letId = write && write.place !== "declaration" ? database.index(letIds).get(write) : undefined;
    const slice = isSliced && !beatenBy ? winningBits : write?.bits;
    const described = describeWrite(sources, record, outcome);
    const isWhole = write?.bits !== undefined && write.bits.length === winningBits?.length;
    const value = isWhole && !/^-?\d\w*$|^\{[01, ]*\}$/.test(described.text) && numberIn(stored, write.bits);
    return {
      ...described,
      ...(value && { value }),
      wins: beatenBy === undefined,
      ...(write?.bits && { bits: write.bits.toReversed() }),
      ...(winningBits && { winningBits }),
      ...(slice && { slice: bitRanges(slice) }),
      rule: ruleFor(outcome, outcomes),
      through: parentsOn(route).map(listing),
      ...(letId !== undefined && { letId }),
    };
  };
  return { outcomes, isSliced, tell };
}

/** Nothing unless all these bits, least significant first, are known. */
function numberIn(stored: Value, indexes: readonly number[]): string | undefined {
  const bits = indexes.map((index) => stored.operands.at(index));
  if (stored.kind !== Kind.Bits || !bits.every((bit) => bit?.kind === Kind.Bit)) return undefined;
  const number = bits.reduceRight((sum, bit) => 2n * sum + BigInt(bit.data), 0n);
  return bits.length < LEAST_HEX_WIDTH || number === 0n ? String(number) : hex(number, bits.length);
}

export function letIds(database: Database): Map<Write, number> {
  return new Map(explainerOf(database).context.lets.map((write, id) => [write, id]));
}

/** How many writes of each field lost, for the fields that have any. A declaration without a value does not count. */
export function overrideCounts(database: Database, key: RecordKey): Record<string, number> {
  const explainer = explainerOf(database);
  const record = explainer.record(key);
  const counts = record.layout
    .fields()
    .map(
      ({ name }) =>
        [
          name.text,
          explainer.outcomes(record, name).filter(({ write, beatenBy }) => write && beatenBy).length,
        ] as const,
    );
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

export function describeWrite(
  sources: Sources,
  record: TableRecord,
  { event, route }: FieldEvent,
): Pick<WriteEntry, "kind" | "location" | "text" | "where"> {
  const subject = ownerName(route?.event.subject.arguments.target ?? record);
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
  const [laterParents, earlierParents] = [parentsOn(later.route), parentsOn(earlier.route)];
  let level = 0;
  while (level < laterParents.length && laterParents[level] === earlierParents[level]) level++;
  const own = level === 0 ? "the record" : `class ${laterParents[level - 1].subject.arguments.target.label}`;
  const parent = (parents: ParentEvent[]): string | undefined => parents.at(level)?.subject.arguments.target.label;
  const beaten = rankOf(earlier, earlierParents.at(level));
  switch (rankOf(later, laterParents.at(level))) {
    case "parent":
      return `the parent ${parent(laterParents)} is listed after ${parent(earlierParents)}, and a later parent replaces every field that it has${later.write ? "" : ", even with ?"}.`;
    case "outer":
      return beaten === "outer"
        ? "of two enclosing lets, the inner or later one is applied last."
        : `a let around ${own} is applied after its parents.`;
    case "body":
      if (beaten === "body") return `in the body of ${own}, a later line beats an earlier one.`;
      return `the body of ${own} is applied after ${beaten === "outer" ? "the lets around it" : "its parents"}.`;
    case "defm-class":
      return `the class ${parent(laterParents)} is listed on a defm, and so is applied after everything inside the multiclass.`;
    case "around-defm": {
      const isSameDefm = beaten === "around-defm" && later.event.detail === earlier.event.detail;
      return isSameDefm
        ? "of two lets around one defm, the inner or later one is applied last."
        : `a let around a defm is applied after ${beaten === "defm-class" ? "the classes listed on it" : "everything inside the multiclass"}.`;
    }
  }
}

function rankOf({ event, write }: Outcome, parent: ParentEvent | undefined): Rank {
  if (parent) return parent.kind === EventKind.Inherit && parent.detail ? "defm-class" : "parent";
  return write?.place !== "outer" ? "body" : event.detail ? "around-defm" : "outer";
}
