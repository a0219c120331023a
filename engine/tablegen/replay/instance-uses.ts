import type { Span } from "../../context/sources.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../history/events.ts";
import { RecordKind, TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import { Kind, type DefValue, type InstanceValue, type Value } from "../values/value.ts";
import { copyOf, type PlacedValues } from "./placed-values.ts";

/** A reference that was read out of another record's field, where `path` leads down to it. */
interface FieldRead {
  readonly subject: DefValue;
  readonly field: Name;
  readonly path: readonly number[];
}

/**
 * Every `Class<args>` with the same arguments shares one record, whose history tells only of the first. This follows
 * each placed reference to such a record back to the use that gave it.
 */
export class InstanceUses {
  private readonly sources = new WeakMap<Value, InstanceValue | FieldRead>();
  private readonly standIns = new WeakMap<InstanceValue, TableRecord>();
  private readonly holders = new Map<number, boolean>();

  constructor(private readonly values: PlacedValues) {}

  /** The reference that a placed `Class<args>` comes to. */
  made(reference: Value, instance: InstanceValue): Value {
    const copy = copyOf(reference, reference.operands);
    this.sources.set(copy, instance);
    return copy;
  }

  /** The value of `subject.field`. Its instances are only followed when asked for, since that replays the subject. */
  read(subject: DefValue, field: Name, value: Value, span: Span | undefined): Value {
    const copies = new Map<Value, Value>();
    const visit = (part: Value, path: readonly number[]): Value => {
      if (!this.holdsInstance(part)) return part;
      let copy = copies.get(part);
      if (copy !== undefined) return copy;
      const operands = part.operands.map((operand, index) => visit(operand, [...path, index]));
      copies.set(part, (copy = this.values.place(copyOf(part, operands), span)));
      if (part.kind === Kind.Def) this.sources.set(copy, { subject, field, path });
      return copy;
    };
    return visit(value, []);
  }

  holdsInstance(value: Value): boolean {
    if (value.kind === Kind.Instance) return true;
    if (value.operands.length === 0) return value.kind === Kind.Def && isInstance(value.data);
    let holds = this.holders.get(value.id);
    if (holds === undefined)
      this.holders.set(value.id, (holds = value.operands.some((operand) => this.holdsInstance(operand))));
    return holds;
  }

  /**
   * The record to explain for a reference: for an instance, a stand-in whose history is that of this use. One that was
   * found by its name, or by `!instances`, has no use but the first.
   * @param replayed The record with placed values.
   */
  recordOf(reference: DefValue, replayed: (record: TableRecord) => TableRecord): TableRecord {
    const source = this.sources.get(reference);
    if (source === undefined) return reference.data;
    if (!("subject" in source)) return this.standIn(reference.data, source);
    const { layout, values } = replayed(this.recordOf(source.subject, replayed));
    let part: Value | undefined = values[layout.slotOf(source.field)];
    for (const index of source.path) part = part?.operands[index];
    // A record that reads itself through an instance finds the reference that it started from.
    this.sources.delete(reference);
    const record = part?.id === reference.id ? this.recordOf(part as DefValue, replayed) : reference.data;
    this.sources.set(reference, source);
    return record;
  }

  private standIn(shared: TableRecord, instance: InstanceValue): TableRecord {
    let record = this.standIns.get(instance);
    if (record !== undefined) return record;
    const written = instance.data;
    record = new TableRecord(shared.kind, shared.name, written, shared);
    record.reference = shared.reference;
    record.tick = shared.tick;
    for (const event of eventsOf(shared.history)) {
      let { subject } = event;
      if (event.kind === EventKind.Instantiate) {
        const values = event.subject.values.slice();
        written.order.forEach((parameter, index) => (values[parameter] = instance.operands[index]));
        subject = { ...event.subject, arguments: written, values };
      }
      record.history = { ...event, subject, previous: record.history } as HistoryEvent;
    }
    this.standIns.set(instance, record);
    return record;
  }
}

/** Of a finished record. */
export function isInstance({ kind, history }: TableRecord): boolean {
  return kind === RecordKind.AnonymousDef && history?.previous?.kind === EventKind.Instantiate;
}
