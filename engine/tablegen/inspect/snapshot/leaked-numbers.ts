import type { ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { EventKind, type HistoryEvent } from "../../history/events.ts";
import { nameOf } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";
import { Kind, type Value } from "../../values/value.ts";
import type { Contents } from "./snapshot.ts";

export const ANONYMOUS_PREFIX = "anonymous_";
const NUMBERED = /anonymous_(\d*)/g;

/**
 * Tells where an anonymous number leaked into a name or a string, as under `defm : M`, from where text only looks like
 * that. Strings are uniqued and keep no origin, so it goes by what the files spell and by the record's history.
 */
export class LeakedNumbers {
  private spelled: Set<string> | undefined;

  /** The numbers that the record and the statements which made it were given, as digits, longest first. */
  private readonly ownNumbers = memoize((record: TableRecord): string[] => {
    const names = record.kind === RecordKind.AnonymousDef ? [nameOf(record)] : [];
    const earlier = this.contents.leaks?.get(record);
    names.push(...(earlier ?? []));
    for (const value of earlier ? [] : partsOfHistory(record.history, false)) {
      if (value.kind === Kind.AnonymousName) names.push(value.data.text);
    }
    return names.map((name) => name.slice(ANONYMOUS_PREFIX.length)).sort((left, right) => right.length - left.length);
  });

  private readonly stringsOf = memoize((record: TableRecord): ByteString[] =>
    [...partsOfHistory(record.history, true)].flatMap((value) => (value.kind === Kind.String ? value.data : [])),
  );

  constructor(private readonly contents: Pick<Contents, "sources" | "leaks" | "defsByName" | "numberCount">) {}

  /** The digits after each `anonymous_` that the files spell; none, if something could be pasted to it. */
  private get written(): Set<string> {
    return (this.spelled ??= new Set(this.contents.sources.files.flatMap((file) => file.derived(digitsSpelledIn))));
  }

  isNumbered(record: TableRecord): boolean {
    if (record.kind === RecordKind.AnonymousDef) return true;
    const name = nameOf(record);
    return name.includes(ANONYMOUS_PREFIX) && this.split(name, record).length > 1;
  }

  withoutNumbers(record: TableRecord): ByteString {
    return this.split(nameOf(record), record)
      .map((piece) => (typeof piece === "number" ? ANONYMOUS_PREFIX : piece))
      .join("");
  }

  /** A text of this record in pieces, with a number for each `anonymous_N` that leaked. */
  split(text: ByteString, record: TableRecord | undefined): (ByteString | number)[] {
    const pieces: (ByteString | number)[] = [];
    let end = 0;
    for (const { index, 1: digits } of text.matchAll(NUMBERED)) {
      const leaked = this.leakIn(digits, record, this.contents.defsByName.get(text));
      if (leaked === undefined) continue;
      pieces.push(text.slice(end, index), Number(leaked));
      end = index + ANONYMOUS_PREFIX.length + leaked.length;
    }
    return [...pieces, text.slice(end)];
  }

  /** More digits may follow the number: `defm : M` makes `anonymous_18` of `def 8`. */
  private leakIn(digits: string, record: TableRecord | undefined, named: TableRecord | undefined): string | undefined {
    const numberOf = (owner: TableRecord | undefined): string | undefined =>
      owner && this.ownNumbers(owner).find((own) => digits.startsWith(own));
    const own = numberOf(record);
    if (this.written.has(digits) || this.written.has("")) {
      const spells = (text: ByteString): boolean => digitsIn(text).some((other) => other === digits || other === "");
      return record && own !== undefined && !this.stringsOf(record).some(spells) ? own : undefined;
    }
    const wasGiven = String(Number(digits)) === digits && Number(digits) < this.contents.numberCount;
    return own ?? numberOf(named) ?? (wasGiven ? digits : undefined);
  }
}

/** Whether `anonymous_` is in a def's given name, in a text of its, or in the name or arguments of a def that it holds. */
export function numberSpellingTest(): (def: TableRecord) => boolean {
  const isInName = (def: TableRecord): boolean => {
    if (def.kind !== RecordKind.AnonymousDef) return isIn(def.name);
    const made = def.history?.previous;
    return made?.kind === EventKind.Instantiate && made.subject.values.some(isIn);
  };
  const isIn: (value: Value) => boolean = memoize((value) => {
    if (value.kind === Kind.String) return value.data.includes(ANONYMOUS_PREFIX);
    if (value.kind === Kind.Def) return isInName(value.data);
    return (
      value.kind === Kind.AnonymousName || value.operands.some(isIn) || (value.kind === Kind.Dag && isIn(value.data))
    );
  });
  return (def) => isInName(def) || def.values.some(isIn);
}

function digitsSpelledIn(text: ByteString): string[] {
  if (!text.includes(ANONYMOUS_PREFIX)) return [];
  const found: string[] = [];
  const scanner = new Scanner(text);
  for (let token = scanner.next(); token !== Token.End; token = scanner.next())
    if (token !== Token.Comment)
      for (const digits of digitsIn(text.slice(scanner.start, scanner.end))) found.push(digits);
  return found;
}

function digitsIn(text: ByteString): string[] {
  return Array.from(text.matchAll(NUMBERED), (found) => found[1]);
}

/** Every part of the names, and perhaps also of the arguments and values, that were written to make a record. */
function partsOfHistory(history: HistoryEvent | undefined, isWhole: boolean): Set<Value> {
  const parts = new Set<Value>();
  const add = (values: readonly Value[]): void => values.forEach((value) => parts.add(value));
  const histories = new Set([history]);
  for (const latest of histories) {
    for (let event = latest; event !== undefined; event = event.previous) {
      if (event.kind === EventKind.Begin) add([event.subject.value]);
      else if (event.kind === EventKind.Substitute) {
        for (let frame = event.subject; frame !== undefined; frame = frame.outer) {
          if (frame.kind === "expansion") add([frame.name.value]);
          if (isWhole) add(frame.kind === "round" ? [frame.element] : frame.arguments.values);
        }
      } else if (!isWhole) continue;
      else if (event.kind === EventKind.Assign) add([event.subject.expression.value]);
      else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
        add(event.kind === EventKind.Inherit ? event.subject.arguments.values : event.subject.values);
        histories.add(event.subject.history);
      }
    }
  }
  for (const part of parts) add(part.operands);
  return parts;
}
