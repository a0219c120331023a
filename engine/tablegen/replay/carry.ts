import { TableClass, type TableRecord } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";

import { finalPass } from "../resolve/field-resolver.ts";
import { resolve } from "../resolve/resolve.ts";
import type { Pass } from "../resolve/pass.ts";
import { isConcrete, type InstanceValue, type Value } from "../values/value.ts";
import { bindingsOf, toBindings } from "./event-bindings.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../history/events.ts";
import { ReplayEnvironment, ReplayFault } from "./replay-environment.ts";
import type { ParentEvent } from "../history/writes.ts";

export interface ResolvedParent {
  readonly written: TemplateArguments<TableClass>;
  /** With the bindings of the record's multiclasses and loops substituted. */
  readonly values: readonly Value[];
}

/**
 * Takes a value that the load did not keep, such as an argument or an overridden `let`, through the rest of a history.
 * The load may never have resolved it, so whatever would fail or need a new record stays as it is.
 */
export class Carrier extends ReplayEnvironment {
  protected override missingInstance(instance: InstanceValue): Value {
    return instance;
  }

  parentsOf(record: TableRecord): ResolvedParent[] {
    return eventsOf(record.history).flatMap((event) => {
      if (event.kind === EventKind.Instantiate)
        return [{ written: event.subject.arguments, values: event.subject.values }];
      if (event.kind !== EventKind.Inherit) return [];
      const written = event.subject.arguments;
      return [{ written, values: this.carry(record, written.values, event, []) }];
    });
  }

  /** @param through The parents by which `event` reached the record, the record's own first. */
  carry(
    record: TableRecord,
    values: readonly Value[],
    event: HistoryEvent,
    through: readonly ParentEvent[],
  ): readonly Value[] {
    if (values.every(isConcrete)) return values;
    const own = eventsOf(record.history);
    const later = own.slice(own.indexOf(through[0] ?? event) + 1);
    return this.visit(() => {
      let carried = values;
      const run = (tick: number, pass: Pass): void => {
        this.clock.now = tick;
        carried = carried.map((value) => attempt(value, pass));
      };
      for (let level = through.length - 1; level >= 0; level--) {
        const heir = level === 0 ? record : through[level - 1].subject.arguments.target;
        const bindings = bindingsOf(through[level], heir instanceof TableClass ? heir.nameVariable : heir.name);
        run(through[level].tick, toBindings(bindings).newPass(this, record));
      }
      for (const each of later) {
        if (each.kind === EventKind.Substitute)
          run(each.tick, toBindings(bindingsOf(each, record.name)).newPass(this, record));
        if (each.kind === EventKind.Finish) run(record.tick, finalPass(this, record, undefined));
      }
      return carried;
    });
  }
}

function attempt(value: Value, pass: Pass): Value {
  try {
    return resolve(value, pass);
  } catch (error) {
    if (error instanceof ReplayFault) return value;
    throw error;
  }
}
