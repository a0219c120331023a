import type { TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import { EventKind, type HistoryEvent, type Write } from "./events.ts";
import type { LetGraph } from "./let-reach.ts";
import { fieldEventsOf, outcomesOf, type FieldEvent, type Outcome, type ParentEvent } from "./writes.ts";

type WritingEvent = FieldEvent["event"] | ParentEvent;

/** The mask of a whole field. */
const ALL_BITS = -1n;

/** An item of a `let`, with a mask of what it still holds of its field. */
interface Survivor {
  readonly write: Write;
  readonly bits: bigint;
}

/** The lets of a record, or of a class at one point of its history. */
interface Lets extends LetGraph {
  readonly parents: readonly Lets[];
  /** Those of its parents too. */
  readonly survivors: readonly Survivor[];
  fields?: ReadonlySet<Name>;
}

/** Finds what became of every `let` in a record, from histories alone. Each class is gone through once. */
export class LetFates {
  private readonly ofClasses = new Map<HistoryEvent, Lets>();

  /** @param only Leaves out all other lets, which is much faster. */
  constructor(private readonly only?: ReadonlySet<Write>) {}

  /** The lets that reach the record, and those that win there. One that came by two ways wins if either does. */
  of(record: TableRecord): { reaching: LetGraph; winning: Set<Write> } {
    const lets = this.letsOf(record, record.history);
    return { reaching: lets, winning: new Set(lets.survivors.map(({ write }) => write)) };
  }

  /** Those of the lets that reach the record. */
  fieldsOf(record: TableRecord): ReadonlySet<Name> {
    return fieldsIn(this.letsOf(record, record.history));
  }

  private letsOf(record: TableRecord, history: HistoryEvent | undefined): Lets {
    const own: Write[] = [];
    const parents: Lets[] = [];
    const survivors: Survivor[] = [];
    const covered = new Map<Name, bigint>();
    const laterParents: ParentEvent[] = [];
    const offer = (candidate: Survivor): void => {
      const { write } = candidate;
      const bits = candidate.bits & ~(covered.get(write.field) ?? 0n);
      if (bits === 0n || laterParents.some((parent) => setsField(parent, write.field))) return;
      survivors.push(bits === candidate.bits ? candidate : { write, bits });
    };
    for (let event = history; event !== undefined; event = event.previous) {
      if (event.kind === EventKind.Declare) {
        covered.set(event.subject.name, ALL_BITS);
      } else if (event.kind === EventKind.Assign) {
        const write = event.subject;
        const { field, place, mode } = write;
        if (place !== "declaration" && this.only?.has(write) !== false) {
          own.push(write);
          offer({ write, bits: maskOf(write, record) });
        }
        if (mode === "set")
          covered.set(field, write.bits ? (covered.get(field) ?? 0n) | maskOf(write, record) : ALL_BITS);
      } else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
        const inherited = this.ofClass(event);
        if (inherited.size > 0) parents.push(inherited);
        inherited.survivors.forEach(offer);
        laterParents.push(event);
      }
    }
    return { own, parents, survivors, size: parents.reduce((size, parent) => size + parent.size, own.length) };
  }

  private ofClass({ subject: { arguments: written, history } }: ParentEvent): Lets {
    let lets = this.ofClasses.get(history);
    if (lets === undefined) this.ofClasses.set(history, (lets = this.letsOf(written.target, history)));
    return lets;
  }
}

function fieldsIn(lets: Lets): ReadonlySet<Name> {
  const { own, parents } = lets;
  return (lets.fields ??= new Set([
    ...own.map(({ field }) => field),
    ...parents.flatMap((each) => [...fieldsIn(each)]),
  ]));
}

function setsField({ subject: { arguments: written, history } }: ParentEvent, field: Name): boolean {
  if (written.target.layout.slotOf(field) < 0) return false;
  // The class may have gained the field since.
  return history === written.target.history || fieldEventsOf(history, new Set([field])).has(field);
}

function maskOf({ field, bits }: Write, { layout }: TableRecord): bigint {
  if (bits) return bits.reduce((mask, index) => mask | (1n << BigInt(index)), 0n);
  const width = layout.find(field)?.type.width ?? 0;
  return width === 0 ? ALL_BITS : (1n << BigInt(width)) - 1n;
}

/** What became of those of these lets that write a field of the record. Of two ways to it, the later one counts. */
export function outcomesOfLets(record: TableRecord, field: Name, lets: ReadonlySet<Write>): Map<Write, Outcome> {
  const outcomes = new Map<Write, Outcome>();
  for (const outcome of outcomesOf(record, field, fieldEventsOf(record.history, new Set([field])).get(field))) {
    const { write } = outcome;
    if (write && lets.has(write) && !outcomes.has(write)) outcomes.set(write, outcome);
  }
  return outcomes;
}

/** The events of a record's own history that set a field, or any field, latest first. */
export function writingEventsOf({ history }: TableRecord, field?: Name): WritingEvent[] {
  const events: WritingEvent[] = [];
  for (let event = history; event !== undefined; event = event.previous) {
    if (event.kind === EventKind.Begin || event.kind === EventKind.Substitute || event.kind === EventKind.Finish)
      continue;
    if (field === undefined || maySet(event, field)) events.push(event);
  }
  return events;
}

function maySet(event: WritingEvent, field: Name): boolean {
  if (event.kind === EventKind.Declare) return event.subject.name === field;
  if (event.kind === EventKind.Assign) return event.subject.field === field;
  return event.subject.arguments.target.layout.slotOf(field) >= 0;
}

/** Gives one key to the records that have the same writes in the same order, whatever arguments they pass. */
export class WriteShapes {
  private readonly numbers = new Map<object | undefined, number>();

  /** With a field, only its writes count. */
  of(record: TableRecord, field?: Name): string {
    return writingEventsOf(record, field)
      .map((event) =>
        event.kind === EventKind.Declare || event.kind === EventKind.Assign
          ? `${this.numberOf(event.subject)}.${this.numberOf(event.detail)}`
          : this.numberOf(event.subject.history),
      )
      .join();
  }

  private numberOf(part: object | undefined): number {
    let number = this.numbers.get(part);
    if (number === undefined) this.numbers.set(part, (number = this.numbers.size));
    return number;
  }
}
