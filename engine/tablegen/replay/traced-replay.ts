import type { Diagnostic } from "../../context/diagnostics.ts";
import type { TableGenContext } from "../context.ts";
import type { Layout } from "../records/layout.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import type { Value } from "../values/value.ts";
import type { Binding } from "./event-bindings.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import { PlacedValues } from "./placed-values.ts";
import { Rereader, type Reading } from "./reading.ts";
import { ReplayEnvironment, ReplayFault } from "./replay-environment.ts";
import { Replay } from "./replay.ts";
import { Tracer, type Trace } from "./tracer.ts";

/** One event of a record's history, with what it did and the record as it left it. */
export interface Stage {
  readonly event: HistoryEvent;
  readonly name: Value;
  readonly layout: Layout;
  readonly values: readonly Value[];
  /** By slot, for the fields that the event's pass had work on. */
  readonly traces: ReadonlyMap<number, Trace>;
  readonly bindings: readonly Binding[];
  /** Why the load stopped in this event. */
  readonly error: string | undefined;
}

export interface Story {
  readonly record: TableRecord;
  readonly stages: readonly Stage[];
  readonly state: TableRecord;
  /** An error that stopped the load in this record but in none of its events, as a syntax error does. */
  readonly interruption: Diagnostic | undefined;
}

/** A replay with an observer attached, on values that carry their spans. Call it inside `env.visit`. */
export class TracedReplay extends Replay {
  readonly values: PlacedValues;
  readonly tracer: Tracer;
  private readonly rereader: Rereader;
  private readonly stories = new Map<HistoryEvent | undefined, Story>();
  private bindings: readonly Binding[] = [];

  constructor(context: TableGenContext) {
    const values = new PlacedValues(context);
    const tracer = new Tracer(values);
    super(new ReplayEnvironment(context, values, tracer));
    this.values = values;
    this.tracer = tracer;
    this.rereader = new Rereader(this.env, values, tracer);
  }

  get storyCount(): number {
    return this.stories.size;
  }

  storyOf(record: TableRecord, history = record.history): Story {
    let story = this.stories.get(history);
    if (story === undefined) this.stories.set(history, (story = this.tell(record, history)));
    return story;
  }

  /** The record's name with its pieces. Replaying only that spares the fields of all its classes. */
  nameOf(record: TableRecord): Value {
    const state = this.scratchFor(record);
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
    return this.read(expression).value;
  }

  protected override prepare(bindings: Binding[]): Binding[] {
    const placed = bindings.map((binding) => {
      const { value, expression, span } = binding;
      // The record's own name is placed already.
      if (this.values.spanOf(value)) return binding;
      return { ...binding, value: this.values.adopt(value, expression ? [this.read(expression).value] : [], span) };
    });
    return (this.bindings = placed);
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
    for (const event of events) {
      const traces = (this.tracer.fields = new Map());
      this.bindings = [];
      const error = this.attempt(record, state, event);
      stages.push({
        event,
        name: state.name,
        layout: state.layout,
        values: state.values.slice(),
        traces,
        bindings: this.bindings,
        error,
      });
      if (error !== undefined) break;
    }
    this.tracer.reset();
    const isInterrupted = history !== undefined && history === record.history && stages.at(-1)?.error === undefined;
    return { record, stages, state, interruption: isInterrupted ? this.env.context.stopIn(record) : undefined };
  }

  private attempt(record: TableRecord, state: TableRecord, event: HistoryEvent): string | undefined {
    try {
      this.apply(record, state, event);
      return undefined;
    } catch (error) {
      if (error instanceof ReplayFault) return error.message;
      throw error;
    }
  }
}
