import type { Diagnostic } from "../../context/diagnostics.ts";
import type { TableGenContext } from "../context.ts";
import type { Layout } from "../records/layout.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import type { DefValue, InstanceValue, Value } from "../values/value.ts";
import { fieldEventsOf, type FieldEvent } from "../history/writes.ts";
import { buriedWrites } from "./buried-writes.ts";
import { toBindings, type Binding } from "./event-bindings.ts";
import { InstanceUses } from "./instance-uses.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import { PlacedValues } from "./placed-values.ts";
import { Rereader, type Reading } from "./reading.ts";
import { MissingInstance, ReplayEnvironment, ReplayFault, resolveOrKeep } from "./replay-environment.ts";
import { Replay } from "./replay.ts";
import { Tracer, type Trace } from "./tracer.ts";

/** One event of a record's history, with what it did. */
export interface Stage {
  readonly event: HistoryEvent;
  readonly name: Value;
  readonly layout: Layout;
  /** By slot, the fields that it added or changed. */
  readonly written: ReadonlyMap<number, Value>;
  /** By slot, for the fields that the event's pass had work on. */
  readonly traces: ReadonlyMap<number, Trace>;
  readonly bindings: readonly Binding[];
  /** Why the record failed in this event. */
  readonly error: string | undefined;
  /** One of the `buriedWrites`, whose value has no places. */
  readonly isBuried: boolean;
}

export interface Story {
  readonly record: TableRecord;
  readonly stages: readonly Stage[];
  readonly state: TableRecord;
  /** An error that stopped the load in this record but in none of its events, as a syntax error does. */
  readonly interruption: Diagnostic | undefined;
}

class TracedEnvironment extends ReplayEnvironment {
  constructor(
    context: TableGenContext,
    values: PlacedValues,
    tracer: Tracer,
    private readonly uses: InstanceUses,
  ) {
    super(context, values, tracer);
  }

  override instantiate(instance: InstanceValue): Value {
    return this.uses.made(super.instantiate(instance), instance);
  }
}

/** A replay with an observer attached, on values that carry their spans. Call it inside `env.visit`. */
export class TracedReplay extends Replay {
  readonly values: PlacedValues;
  readonly tracer: Tracer;
  private readonly uses: InstanceUses;
  private readonly rereader: Rereader;
  private readonly stories = new Map<HistoryEvent | undefined, Story>();
  private readonly fieldEvents = new Map<TableRecord, Map<Name, FieldEvent[]>>();
  private bindings: readonly Binding[] = [];
  private isInBuriedWrite = false;
  /** Of the substitutions so far in the record under way. */
  private substitutions: (readonly Binding[])[] = [];

  constructor(context: TableGenContext) {
    const values = new PlacedValues(context);
    const uses = new InstanceUses(values);
    const tracer = new Tracer(values, uses);
    super(new TracedEnvironment(context, values, tracer, uses));
    this.uses = uses;
    this.values = values;
    this.tracer = tracer;
    this.rereader = new Rereader(this.env, values, tracer);
  }

  /** How many records it holds on to. */
  get recordCount(): number {
    return Math.max(this.stories.size, this.fieldEvents.size);
  }

  fieldEventsOf(record: TableRecord): ReadonlyMap<Name, readonly FieldEvent[]> {
    let events = this.fieldEvents.get(record);
    if (events === undefined) this.fieldEvents.set(record, (events = fieldEventsOf(record.history)));
    return events;
  }

  storyOf(record: TableRecord, history = record.history): Story {
    let story = this.stories.get(history);
    if (story === undefined) this.stories.set(history, (story = this.tell(record, history)));
    return story;
  }

  /** The record that a placed reference leads to. For `Class<args>`, it tells of the use that gave the reference. */
  recordOf(reference: DefValue): TableRecord {
    return this.uses.recordOf(reference, (record) => this.env.visit(() => this.storyOf(record).state));
  }

  /** The record's name with its pieces. Replaying only that spares the fields of all its classes. */
  nameOf(record: TableRecord): Value {
    const state = this.scratchFor(record);
    this.substitutions = [];
    for (const event of eventsOf(record.history)) {
      const { kind } = event;
      const touchesName = kind === EventKind.Begin || kind === EventKind.Substitute || kind === EventKind.Finish;
      if (touchesName && this.attempt(record, state, event) !== undefined) break;
    }
    this.tracer.reset();
    return state.name;
  }

  read(expression: Expression): Reading {
    return this.rereader.read(expression);
  }

  protected stateOf(parent: TableClass, history: HistoryEvent): TableRecord {
    return this.storyOf(parent, history).state;
  }

  protected override valueOf(expression: Expression): Value {
    return this.isInBuriedWrite ? expression.value : this.read(expression).value;
  }

  protected override prepare(bindings: Binding[]): Binding[] {
    const placed: Binding[] = [];
    for (const binding of bindings) {
      const { value, span } = binding;
      // The record's own name is placed already, as are the arguments of one use of `Class<args>`.
      const isPlaced = this.values.spanOf(value) !== undefined;
      placed.push(
        isPlaced
          ? binding
          : { ...binding, value: this.values.adopt(value, this.occurrencesFor(binding, placed), span) },
      );
    }
    return (this.bindings = placed);
  }

  private occurrencesFor({ value, expression, list }: Binding, outer: readonly Binding[]): readonly Value[] {
    if (expression) return [this.read(expression).value];
    if (list === undefined || !this.uses.holdsInstance(value)) return [];
    // A loop's list is resolved outside any record, so no history has that.
    let items = this.read(list).value;
    for (const bindings of [...this.substitutions, outer])
      items = resolveOrKeep(items, toBindings(bindings).newPass(this.env, undefined));
    return items.operands;
  }

  private tell(record: TableRecord, history: HistoryEvent | undefined): Story {
    const events = eventsOf(history);
    // Parents first, so that the tracer follows one record at a time.
    for (const { kind, subject } of events) {
      if (kind === EventKind.Inherit || kind === EventKind.Instantiate)
        this.storyOf(subject.arguments.target, subject.history);
    }
    const state = this.scratchFor(record);
    const stages: Stage[] = [];
    this.tracer.reset();
    this.substitutions = [];
    const buried = buriedWrites(events);
    for (const event of events) {
      const traces = (this.tracer.fields = new Map());
      this.bindings = [];
      const isPass = event.kind !== EventKind.Declare && event.kind !== EventKind.Assign;
      const before = isPass ? state.values.slice() : [];
      const isBuried = (this.isInBuriedWrite = buried.has(event));
      const error = this.attempt(record, state, event);
      this.isInBuriedWrite = false;
      const slots = isPass
        ? [...state.values.keys()].filter((slot) => state.values[slot] !== before[slot])
        : [state.layout.slotOf(event.kind === EventKind.Declare ? event.subject.name : event.subject.field)];
      stages.push({
        event,
        name: state.name,
        layout: state.layout,
        written: new Map(slots.filter((slot) => slot >= 0).map((slot) => [slot, state.values[slot]])),
        traces,
        bindings: this.bindings,
        error,
        isBuried,
      });
      if (error !== undefined) break;
    }
    this.tracer.reset();
    const isInterrupted = history !== undefined && history === record.history && stages.at(-1)?.error === undefined;
    return {
      record,
      stages,
      state,
      interruption: isInterrupted ? this.env.context.failures.records.get(record) : undefined,
    };
  }

  private attempt(record: TableRecord, state: TableRecord, event: HistoryEvent): string | undefined {
    try {
      this.apply(record, state, event);
      if (event.kind === EventKind.Substitute) this.substitutions.push(this.bindings);
      return undefined;
    } catch (error) {
      if (error instanceof MissingInstance) return this.env.context.stopIn(record)?.text ?? error.message;
      if (error instanceof ReplayFault) return error.message;
      throw error;
    }
  }
}
