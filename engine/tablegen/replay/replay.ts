import { assign, declare, finish, inherit, substitute } from "../records/edits.ts";
import { RecordKind, TableClass, TableRecord } from "../records/record.ts";
import type { Value } from "../values/value.ts";
import { bindingsOf, toBindings, type Binding } from "./event-bindings.ts";
import { EventKind, type HistoryEvent } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import type { ReplayEnvironment } from "./replay-environment.ts";

/** Does to a scratch record what a history says was done, with the load's own edits and resolvers. */
export abstract class Replay {
  constructor(readonly env: ReplayEnvironment) {}

  /** The class as it stood at that point of its history. */
  protected abstract stateOf(parent: TableClass, history: HistoryEvent): TableRecord;

  protected valueOf(expression: Expression): Value {
    return expression.value;
  }

  protected prepare(bindings: Binding[]): Binding[] {
    return bindings;
  }

  protected scratchFor(real: TableRecord): TableRecord {
    const scratch = new TableRecord(RecordKind.Def, real.name, real.site, this.env.context.blank);
    scratch.reference = real.reference;
    return scratch;
  }

  protected apply(real: TableRecord, scratch: TableRecord, event: HistoryEvent): void {
    const { env } = this;
    // Getting the parts of an event can replay others, so the clock is set after that.
    const turnBack = <Part>(part: Part): Part => (env.clock.turnTo(event.moment), part);
    switch (event.kind) {
      case EventKind.Begin:
        scratch.name = this.valueOf(event.subject);
        return;
      case EventKind.Declare:
        return declare(env, scratch, turnBack(event.subject));
      case EventKind.Assign:
        return assign(env, scratch, event.subject, turnBack(this.valueOf(event.subject.expression)));
      case EventKind.Substitute:
        return substitute(env, scratch, turnBack(toBindings(this.prepare(bindingsOf(event, scratch.name)))));
      case EventKind.Finish:
        return finish(env, scratch, turnBack(event.detail ? real.name : undefined));
      default: {
        if (event.kind === EventKind.Instantiate) scratch.name = real.name;
        const { target, start } = event.subject.arguments;
        const state = this.stateOf(target, event.subject.history);
        const bindings = this.prepare(bindingsOf(event, real instanceof TableClass ? real.nameVariable : scratch.name));
        return inherit(env, scratch, target, state, turnBack(toBindings(bindings)), start);
      }
    }
  }
}
