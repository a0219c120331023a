import { toDisplay } from "../../../context/bytes.ts";
import type { Span } from "../../../context/sources.ts";
import { EventKind, eventsOf, type HistoryEvent, type Write } from "../../history/events.ts";
import type { Expression } from "../../history/expression-log.ts";
import { fieldEventsOf, outcomesOf, type Outcome } from "../../history/writes.ts";
import { nameOf } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { bindingsOf, type Binding } from "../../replay/event-bindings.ts";
import type { Name } from "../../values/names.ts";
import { Kind } from "../../values/value.ts";
import { ownerOf } from "../explain/name-steps.ts";
import { spanAt } from "../explain/written-text.ts";
import { shortName } from "../spelling.ts";
import { Term, termOf, type Holder, type Path, type Scope } from "./term.ts";
import { literalAt } from "./written.ts";

/** A history does not say which of two equal items a round was for. No part has this index, so a trail ends there. */
const SOME_ITEM = -1;

/** The text that gives a name its value, or a share of it. */
export interface Definition {
  readonly name: string;
  /** Whose the name is, as in "argument of LongOp". */
  readonly owner: string;
  readonly term: Term;
  /** For a loop's variable, which item of the term it is. */
  readonly path?: Path;
  /** For a field. */
  readonly outcome?: Outcome;
  /** The variable of an operator, which is no news to one who reads that operator. */
  readonly isOfRound?: boolean;
}

/** What is left of the writes of a field, in the order in which they stand in its value. */
export function fieldDefinitions(holder: Holder, field: Name): Definition[] {
  const { record, evaluation } = holder;
  if (record.layout.slotOf(field) < 0) return [];
  const events = fieldEventsOf(record.history, new Set([field])).get(field);
  const winners = outcomesOf(record, field, events).filter(({ beatenBy }) => !beatenBy);
  const withMode = (mode: Write["mode"]): Outcome[] => winners.filter(({ write }) => (write?.mode ?? "set") === mode);
  const highest = ({ winningBits }: Outcome): number => winningBits?.[0] ?? 0;
  const set = withMode("set").sort((left, right) => highest(right) - highest(left));
  return [...withMode("prepend"), ...set, ...withMode("append").reverse()].map((outcome) => {
    const { event, route, write } = outcome;
    const scope = { holder, event, route };
    const declared = spanAt(event.subject.position, field.text.length);
    const term = write
      ? termOf(write.expression, scope)
      : new Term(literalAt(declared, evaluation.values.unset), scope);
    return { name: field.text, owner: `field of ${shortLabel(record)}`, term, outcome };
  });
}

/** `Class<…>` for an anonymous record. */
export function shortLabel(record: TableRecord): string {
  const parent = eventsOf(record.kind === RecordKind.AnonymousDef ? record.history : undefined).find(
    (event) => event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate,
  );
  return parent ? `${parent.subject.arguments.target.label}<…>` : toDisplay(nameOf(record));
}

/** For a term that is a name. None if nothing gives it a value, as with a class's own arguments. */
export function nameDefinitions({ written, scope }: Term): Definition[] {
  const { variable, unfolded } = written;
  if (variable) return [{ name: variable.name.text, owner: variable.kind, term: termOf(variable.expression, scope) }];
  if (written.form !== "name" || unfolded.kind !== Kind.Variable) return [];
  const name = unfolded.data;
  const own = scope.variables?.find((each) => each.name === name);
  if (own) {
    const owner = own.source?.path.length ? "an item of this" : "the value so far";
    return own.source ? [{ name: name.text, owner, ...own.source, isOfRound: true }] : [];
  }
  return boundDefinition(name, scope) ?? fieldDefinitions(scope.holder, name);
}

function boundDefinition(name: Name, scope: Scope): Definition[] | undefined {
  const { holder, route } = scope;
  const events = eventsOf(holder.record.history);
  const bindingIn = (event: Parameters<typeof bindingsOf>[0]): Binding | undefined =>
    bindingsOf(event, holder.record.name).find((each) => each.name === name);
  for (let level = route; level; level = level.outer) {
    const { event, outer } = level;
    const binding = bindingIn(event);
    if (!binding) continue;
    if (binding.kind === "name") return ownName(binding, holder, events[0]);
    if (binding.kind === "default") return given(binding, { holder, event: scope.event, route: level });
    return event.kind === EventKind.Instantiate
      ? [passedToInstance(binding, { holder, event })]
      : given(binding, { holder, event, route: outer });
  }
  for (const event of events.slice(events.indexOf(route?.first ?? scope.event) + 1)) {
    const binding = event.kind === EventKind.Substitute ? bindingIn(event) : undefined;
    if (!binding) continue;
    if (binding.kind === "loop") return [loopItem(binding, holder, event, events[0])];
    // A default can use the other arguments, which this same pass binds.
    return given(binding, { holder, event: binding.kind === "default" ? (event.previous as HistoryEvent) : event });
  }
  return undefined;
}

function definitionOf(binding: Binding, term: Term): Definition {
  return { name: shortName(binding.name), owner: ownerOf(binding), term };
}

function given(binding: Binding, scope: Scope): Definition[] {
  return binding.expression ? [definitionOf(binding, termOf(binding.expression, scope))] : [];
}

function ownName(binding: Binding, holder: Holder, first: HistoryEvent): Definition[] {
  if (first.kind !== EventKind.Begin || holder.record.kind === RecordKind.Class) return [];
  return [definitionOf({ ...binding, owner: undefined }, termOf(first.subject, { holder, event: first }))];
}

/** All uses of `Class<args>` share a record, whose history tells only of the first. */
function passedToInstance(binding: Binding, scope: Scope): Definition {
  const { call, use } = scope.holder;
  const index = binding.owner?.boundNames.indexOf(binding.name) ?? -1;
  const passed = call?.operands[index];
  if (passed) return definitionOf(binding, passed);
  const span: Span | undefined = use?.expressions[index];
  const definition = definitionOf(binding, new Term(literalAt(span ?? binding.span, binding.value), scope));
  return span ? definition : { ...definition, owner: `${definition.owner}, at its first use` };
}

function loopItem(binding: Binding, holder: Holder, event: HistoryEvent, first: HistoryEvent): Definition {
  const item = new Term(literalAt(binding.span, binding.value), { holder, event }).final;
  // A loop whose list had to wait has been through earlier passes too.
  const lists = [event.previous as HistoryEvent, first].map((from) =>
    termOf(binding.list as Expression, { holder, event: from }),
  );
  const indexesIn = ({ final }: Term): number[] =>
    final?.kind === Kind.List ? final.operands.flatMap(({ id }, index) => (id === item?.id ? [index] : [])) : [];
  const list = lists.find((each) => indexesIn(each).length > 0) ?? lists[0];
  const indexes = indexesIn(list);
  return { ...definitionOf(binding, list), path: indexes.length === 1 ? indexes : [SOME_ITEM] };
}
