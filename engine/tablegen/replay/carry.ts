import { TableClass, type TableRecord } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import type { Bindings } from "../resolve/bindings.ts";
import { finalPass } from "../resolve/field-resolver.ts";
import type { Pass } from "../resolve/pass.ts";
import { isConcrete, type InstanceValue, type Value } from "../values/value.ts";
import { bindingsOf, toBindings, type BindingEvent } from "./event-bindings.ts";
import { EventKind, eventsOf, type FinishEvent, type HistoryEvent, type SubstituteEvent } from "../history/events.ts";
import { ReplayEnvironment, resolveOrKeep } from "./replay-environment.ts";
import type { Route } from "../history/writes.ts";

export interface ResolvedParent {
  readonly written: TemplateArguments<TableClass>;
  /** With the bindings of the record's multiclasses and loops substituted. */
  readonly values: readonly Value[];
}

/** The passes over a whole record, and for each of its events how many of them are over by its end. */
interface OwnPasses {
  readonly history: HistoryEvent | undefined;
  readonly passes: readonly (SubstituteEvent | FinishEvent)[];
  readonly counts: ReadonlyMap<HistoryEvent, number>;
}

/**
 * Takes a value that the load did not keep, such as an argument or an overridden `let`, through the rest of a history.
 * The load may never have resolved it, so whatever would fail or need a new record stays as it is.
 */
export class Carrier extends ReplayEnvironment {
  /** For each class on a route, its arguments, and what the values that came through it have come to. */
  private readonly levels = new WeakMap<Route, { readonly bindings: Bindings; readonly results: Map<Value, Value> }>();
  private latest: OwnPasses | undefined;

  protected override missingInstance(instance: InstanceValue): Value {
    return instance;
  }

  parentsOf(record: TableRecord): ResolvedParent[] {
    return eventsOf(record.history).flatMap((event) => {
      if (event.kind === EventKind.Instantiate)
        return [{ written: event.subject.arguments, values: event.subject.values }];
      if (event.kind !== EventKind.Inherit) return [];
      const written = event.subject.arguments;
      return [{ written, values: this.carry(record, written.values, event) }];
    });
  }

  /** @param route By which `event` reached the record. */
  carry(record: TableRecord, values: readonly Value[], event: HistoryEvent, route?: Route): readonly Value[] {
    if (values.every(isConcrete)) return values;
    return this.visit(() => {
      let carried = route ? values.map((value) => this.toOwnParent(value, route)) : values;
      const from = route?.first ?? event;
      if (route) carried = this.substitute(carried, route.first, record);
      const { passes, counts } = this.passesOf(record);
      for (const each of passes.slice(counts.get(from))) {
        if (each.kind === EventKind.Substitute) carried = this.substitute(carried, each, record);
        else carried = this.run(carried, record.tick, finalPass(this, record, undefined));
      }
      return carried;
    });
  }

  /** As the value stands in the class that the record lists. The writes of a deep class share most of the way. */
  toOwnParent(value: Value, route: Route): Value {
    const met: [Map<Value, Value>, Value][] = [];
    let carried = value;
    for (let level = route; level.outer !== undefined && !isConcrete(carried); level = level.outer) {
      const heir = level.outer.event.subject.arguments.target;
      const known = this.levels.get(level) ?? {
        bindings: toBindings(bindingsOf(level.event, heir.nameVariable)),
        results: new Map<Value, Value>(),
      };
      this.levels.set(level, known);
      const result = known.results.get(carried);
      if (result !== undefined) {
        carried = result;
        break;
      }
      met.push([known.results, carried]);
      [carried] = this.substitute([carried], level.event, heir, known.bindings);
    }
    for (const [results, before] of met) results.set(before, carried);
    return carried;
  }

  private substitute(
    values: readonly Value[],
    event: BindingEvent,
    record: TableRecord,
    bindings = toBindings(bindingsOf(event, record instanceof TableClass ? record.nameVariable : record.name)),
  ): readonly Value[] {
    return this.run(values, event.tick, bindings.newPass(this, record));
  }

  private run(values: readonly Value[], tick: number, pass: Pass): readonly Value[] {
    this.clock.now = tick;
    return values.map((value) => resolveOrKeep(value, pass));
  }

  private passesOf({ history }: TableRecord): OwnPasses {
    if (this.latest !== undefined && this.latest.history === history) return this.latest;
    const passes: (SubstituteEvent | FinishEvent)[] = [];
    const counts = new Map<HistoryEvent, number>();
    for (const event of eventsOf(history)) {
      if (event.kind === EventKind.Substitute || event.kind === EventKind.Finish) passes.push(event);
      counts.set(event, passes.length);
    }
    return (this.latest = { history, passes, counts });
  }
}
