import type { TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import { EventKind, eventsOf, type HistoryEvent, type Write } from "./events.ts";
import { fieldEventsOf, type FieldEvent } from "./writes.ts";

/** An item of a `let` that reached a record. */
export interface LetFate {
  readonly write: Write;
  /** For a `bits` field, a mask of those that it still holds; otherwise 0. */
  readonly bits: bigint;
  /** The write that took the last of it. */
  readonly beatenBy: FieldEvent["event"] | undefined;
}

/** Finds what became of every `let` in a record, from histories alone. Each class is gone through once. */
export class LetFates {
  private readonly ofClasses = new Map<HistoryEvent, readonly LetFate[]>();
  private readonly latestWrites = new Map<HistoryEvent, Map<Name, FieldEvent["event"] | undefined>>();

  /** @param only Leaves out all other lets, which is much faster. */
  constructor(private readonly only?: Write) {}

  /** A `let` that reached the record by two ways has two. */
  of(record: TableRecord, history = record.history): LetFate[] {
    let fates: LetFate[] = [];
    for (const event of eventsOf(history)) {
      if (event.kind === EventKind.Declare) {
        overwrite(fates, event.subject.name, undefined, event);
      } else if (event.kind === EventKind.Assign) {
        const write = event.subject;
        if (write.mode === "set") overwrite(fates, write.field, write.bits, event);
        if (write.place !== "declaration" && (this.only ?? write) === write) fates.push(newFate(record, write));
      } else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
        const { arguments: written, history: parentHistory } = event.subject;
        for (let index = 0; index < fates.length; index++) {
          const { write, beatenBy } = fates[index];
          if (beatenBy || written.target.layout.slotOf(write.field) < 0) continue;
          fates[index] = { write, bits: fates[index].bits, beatenBy: this.latestWrite(parentHistory, write.field) };
        }
        fates = fates.concat(this.ofClass(written.target, parentHistory));
      }
    }
    return fates;
  }

  private ofClass(parent: TableRecord, history: HistoryEvent): readonly LetFate[] {
    let fates = this.ofClasses.get(history);
    if (fates === undefined) this.ofClasses.set(history, (fates = this.of(parent, history)));
    return fates;
  }

  private latestWrite(history: HistoryEvent, field: Name): FieldEvent["event"] | undefined {
    const known = this.latestWrites.get(history) ?? new Map<Name, FieldEvent["event"] | undefined>();
    this.latestWrites.set(history, known);
    if (!known.has(field)) known.set(field, fieldEventsOf(history, field).next().value?.event);
    return known.get(field);
  }
}

function newFate({ layout }: TableRecord, write: Write): LetFate {
  const field = layout.find(write.field);
  const width = field?.type.width ?? 0;
  return {
    write,
    bits: write.bits ? maskOf(write.bits) : width === 0 ? 0n : (1n << BigInt(width)) - 1n,
    beatenBy: undefined,
  };
}

function overwrite(
  fates: LetFate[],
  field: Name,
  slice: readonly number[] | undefined,
  event: FieldEvent["event"],
): void {
  for (let index = 0; index < fates.length; index++) {
    const { write, bits, beatenBy } = fates[index];
    if (write.field !== field || beatenBy) continue;
    const left = slice ? bits & ~maskOf(slice) : 0n;
    fates[index] = { write, bits: left, beatenBy: left === 0n ? event : undefined };
  }
}

function maskOf(indexes: readonly number[]): bigint {
  return indexes.reduce((mask, index) => mask | (1n << BigInt(index)), 0n);
}
