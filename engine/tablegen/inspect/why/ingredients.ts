// Follows a replay from a field back to every text that had a part in its value.
import { lastAtOrBefore, type Span } from "../../../context/sources.ts";
import { numbering } from "../../../inspect/compare/sides.ts";
import type { Ingredient, Recipe } from "../../../inspect/why/model.ts";
import type { TableGenContext } from "../../context.ts";
import { EventKind, eventsOf, type Write } from "../../history/events.ts";
import type { Expression } from "../../history/expression-log.ts";
import { framesOf } from "../../history/origin.ts";
import { fieldEventsOf, outcomesOf, parentsOn, type Outcome, type ParentEvent } from "../../history/writes.ts";
import { COND, IF } from "../../operators/conditionals.ts";
import { nameOf } from "../../print/values.ts";
import type { Variable } from "../../records/namespace.ts";
import type { TableRecord, Template } from "../../records/record.ts";
import { isInstance } from "../../replay/instance-uses.ts";
import { bindingsOf, frameBindings, type Binding } from "../../replay/event-bindings.ts";
import type { ReadPart } from "../../replay/reading.ts";
import type { Stage, TracedReplay } from "../../replay/traced-replay.ts";
import type { Trace } from "../../replay/tracer.ts";
import type { Name } from "../../values/names.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind } from "../../values/value.ts";
import { spanOfWrite } from "../explain/describe-event.ts";
import { Branches } from "./branches.ts";
import { signatureOf, signatureOfWrite, useOf } from "./signatures.ts";
import type { VariableUses } from "./variable-uses.ts";
import { lineUpTo, statementFrom, wordAt } from "./words.ts";

/** What these give depends on the statements that made other records, or did not. */
const LOOKS_AROUND = /!instances|!exists/;

export function outcomesIn(record: TableRecord, field: Name): Outcome[] {
  return outcomesOf(record, field, fieldEventsOf(record.history, new Set([field])).get(field));
}

/** Where a pass got its names from, and where to put what it is found to have used. */
interface Scope {
  readonly record: TableRecord | undefined;
  readonly bindings: readonly Binding[];
  readonly found: Ingredient[];
  readonly seen: Set<Trace>;
  readonly event?: Stage["event"];
}

/** The ingredients of one answer. Without a replay it finds only the writes themselves. */
export class IngredientFinder {
  /** Of the field or variable that is being followed: another may take other branches of the same text. */
  private branches: Branches;
  readonly reads: Recipe["reads"][number][] = [];
  readonly helpers = new Set<string>();
  isPartial = false;
  work = 0;
  private readonly fields = new Map<TableRecord, Map<Name, Ingredient>>();
  private readonly variables = new Map<Variable, Ingredient>();
  private readonly turnOf = numbering<TableRecord>();
  /** Fields are followed one after another, since a chain of records can be longer than the stack. */
  private readonly pending: (() => void)[] = [];

  constructor(
    private readonly context: TableGenContext,
    private readonly replay: TracedReplay | undefined,
    private readonly variableUses: () => VariableUses,
    private readonly subject: TableRecord | undefined,
  ) {
    this.branches = new Branches(context.sources);
  }

  finish(): void {
    this.branches.prune();
    for (let next = this.pending.pop(); next; next = this.pending.pop()) {
      this.branches = new Branches(this.context.sources);
      next();
      this.branches.prune();
    }
  }

  ofField(record: TableRecord, field: Name, found: Ingredient[]): void {
    const { sources } = this.context;
    const outcomes = outcomesIn(record, field);
    this.work += 4 * outcomes.length;
    const { position, type } = record.layout.field(record.layout.slotOf(field));
    const what = `${this.ownerOf(record)}.${field.text}`;
    const uses = (outcome: Outcome | undefined): Ingredient[] =>
      parentsOn(outcome?.route).map(({ subject }) => useOf(subject.arguments, what));
    const declared = [lineUpTo(sources, position), ...uses(outcomes.at(-1)).flatMap(({ spans }) => spans)];
    found.push({ signature: `${what}: ${type.text}`, spans: declared });
    const winners = outcomes.filter(({ beatenBy }) => !beatenBy);
    for (const frame of framesOf(record)) if (frame.kind === "expansion") found.push(useOf(frame.arguments, what));
    const signatureIn = ({ write, route }: Outcome): string | undefined => {
      const where = `${what} in ${route?.event.subject.arguments.target.label}`;
      return write ? signatureOfWrite(write, where) : `${where} unset`;
    };
    outcomes.forEach((outcome, at) => {
      const { write, event, beatenBy } = outcome;
      const span = write ? spanOfWrite(sources, write) : wordAt(event.subject.position);
      const hides = (): (string | undefined)[] => outcomes.slice(at + 1).map(signatureIn);
      if (beatenBy) return void found.push({ signature: undefined, spans: [span], hides });
      const signature = signatureIn(outcome);
      found.push(
        ...uses(outcome),
        write ? this.ofExpression(signature, span, write.expression) : { signature, spans: [span] },
      );
    });
    if (winners.some(({ write }) => write && !isConcrete(write.expression.value)))
      this.ofPasses(record, record.history, field, winners, 0, { record, found });
  }

  ofOuterLet(write: Write): Ingredient {
    return this.ofExpression(
      signatureOfWrite(write, "around"),
      spanOfWrite(this.context.sources, write),
      write.expression,
    );
  }

  ofVariable(variable: Variable): Ingredient {
    const { kind, name, position, expression } = variable;
    const known = this.variables.get(variable);
    if (known) return known;
    this.isPartial ||= kind === "defset";
    const parts: Ingredient[] = [];
    const span =
      kind === "defset" ? statementFrom(this.context.sources, position) : { start: position, end: expression.end };
    const ingredient = { signature: signatureOf(`${kind} ${name.text}`, expression.value), spans: [span], parts };
    this.variables.set(variable, ingredient);
    this.pending.push(() => {
      this.branches.holding(ingredient);
      this.readInto(parts, expression);
    });
    return ingredient;
  }

  /** What an instance was given. It is made just before the record that asks for it, which binds the names. */
  ofArguments(instance: TableRecord): Ingredient[] {
    const { defs } = this.context;
    const given: Binding[] = [];
    let at = lastAtOrBefore(defs.length, (index) => defs[index].tick, instance.tick) + 1;
    for (; at + 1 < defs.length && isInstance(defs[at]); at++);
    const user = defs.at(at) ?? instance;
    const collect = (history: TableRecord["history"]): void => {
      for (const event of eventsOf(history)) {
        if (event.kind !== EventKind.Inherit) continue;
        given.push(...bindingsOf(event, user.name));
        collect(event.subject.history);
      }
    };
    collect(user.history);
    return eventsOf(instance.history)
      .flatMap(({ kind, subject }) => (kind === EventKind.Instantiate ? subject.arguments.expressions : []))
      .flatMap((expression) => (expression ? this.ofLoose(expression, user, given) : []));
  }

  /** For what no pass of the record resolves, such as a loop's list: by the names in it. */
  ofLoose(expression: Expression, record: TableRecord, given: readonly Binding[] = []): Ingredient {
    const frames = framesOf(record);
    const bindings = [...given, ...frames.flatMap((frame) => (frame.kind === "expansion" ? frameBindings(frame) : []))];
    const rounds = frames.flatMap((frame) => (frame.kind === "round" ? frame : []));
    const parts: Ingredient[] = [];
    const values = new Set([expression.value]);
    const read = new Set<Name>();
    this.readInto(parts, expression);
    for (const value of values) {
      if (value.kind === Kind.Operation && value.data.field) read.add(value.data.field);
      if (!isConcrete(value)) for (const operand of value.operands) values.add(operand);
      if (value.kind !== Kind.Variable) continue;
      for (const binding of bindings.filter(({ name }) => name === value.data)) {
        parts.push(this.ofBinding(binding, record));
        values.add(binding.value);
      }
      for (const { loop, element } of rounds.filter(({ loop }) => loop.iterator?.data === value.data)) {
        parts.push(this.ofExpression(undefined, loop.source, loop.source));
        values.add(loop.source.value).add(element);
      }
    }
    for (const value of values) {
      if (value.kind === Kind.Def) parts.push(...[...read].flatMap((field) => this.ofRead(value.data, field)));
    }
    return { signature: undefined, spans: [expression], parts };
  }

  private ofExpression(signature: string | undefined, span: Span, expression: Expression, around?: Span[]): Ingredient {
    const parts: Ingredient[] = [];
    this.readInto(parts, expression, span);
    return this.branches.holding({ signature, spans: [span], around, parts });
  }

  private readInto(found: Ingredient[], expression: Expression, span: Span = expression): void {
    if (!this.replay) return;
    this.isPartial ||= LOOKS_AROUND.test(this.context.sources.textOf(span));
    for (const { position, variable } of this.variableUses().within(span))
      found.push(this.branches.at(wordAt(position), this.ofVariable(variable)));
    const scope = { record: undefined, bindings: [], found, seen: new Set<Trace>() };
    const visit = ({ parts, trace }: ReadPart): void => {
      parts.forEach(visit);
      if (trace) this.follow(trace, scope);
    };
    this.replay.read(expression).parts.forEach(visit);
  }

  /** The passes that worked on what the winning writes left, in a record or in a class on the way to one of them. */
  private ofPasses(
    record: TableRecord,
    history: TableRecord["history"],
    field: Name,
    winners: readonly Outcome[],
    level: number,
    into: Pick<Scope, "record" | "found">,
  ): void {
    const entries = winners.map(({ event, route }) => parentsOn(route).at(level) ?? event);
    let hasBegun = false;
    for (const { event, layout, traces, bindings } of this.replay?.storyOf(record, history).stages ?? []) {
      const through = winners.filter((_, at) => entries[at] === event);
      hasBegun ||= through.length > 0;
      if (through.length > 0 && (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate)) {
        const { subject }: ParentEvent = event;
        this.ofPasses(subject.arguments.target, subject.history, field, through, level + 1, into);
      }
      const trace = hasBegun ? traces.get(layout.slotOf(field)) : undefined;
      if (trace) this.follow(trace, { ...into, bindings, seen: new Set(), event });
    }
  }

  private follow(trace: Trace, scope: Scope): void {
    if (scope.seen.has(trace)) return;
    scope.seen.add(trace);
    this.work++;
    const { before, after, parts, fold } = trace;
    const { record, found } = scope;
    const at = this.replay?.values.spanOf(before);
    if (before.kind === Kind.Variable && record) {
      const binding = scope.bindings.find(({ name }) => name === before.data);
      const isFinal = scope.event?.kind === EventKind.Finish;
      if (binding) found.push(this.branches.at(at, this.ofBinding(binding, record, scope.event)));
      else if (isFinal && record.layout.slotOf(before.data) >= 0) {
        for (const each of this.ofRead(record, before.data)) found.push(this.branches.at(at, each));
        return;
      }
    }
    if (before.kind === Kind.Instance && after?.kind === Kind.Def) this.helpers.add(nameOf(after.data));
    if (before.kind === Kind.Operation) {
      const { operator, field } = before.data;
      const operands = before.operands.map(
        (operand) => parts.find((part) => part.before === operand)?.after ?? operand,
      );
      const [subject] = operands;
      if (field && subject.kind === Kind.Def && after?.id !== before.id) {
        const owner = (this.replay as TracedReplay).recordOf(subject);
        for (const each of this.ofRead(owner, field)) found.push(this.branches.at(at, each));
      }
      if (at && (operator === IF || operator === COND)) this.branches.note(at, operator.name, operands.map(numberOf));
    }
    for (const part of parts) this.follow(part, scope);
    if (fold) this.follow(fold, scope);
  }

  private ofRead(record: TableRecord, field: Name): Ingredient[] {
    const slot = record.layout.slotOf(field);
    if (slot < 0) return [];
    const known = this.fields.get(record) ?? new Map<Name, Ingredient>();
    this.fields.set(record, known);
    let ingredient = known.get(field);
    if (ingredient === undefined) {
      this.reads.push({ kind: "def", name: nameOf(record), field: field.text });
      if (isInstance(record))
        this.reads.push({ kind: "class", name: record.lineage.parents[0].label, field: field.text });
      const parts: Ingredient[] = [];
      const signature = signatureOf(`${this.ownerOf(record)}.${field.text}`, record.values[slot]);
      known.set(field, (ingredient = { signature, spans: [], parts }));
      this.pending.push(() => this.ofField(record, field, parts));
    }
    return [ingredient];
  }

  private ofBinding(binding: Binding, record: TableRecord, event?: Stage["event"]): Ingredient {
    const { kind, name, value, owner, span, expression, list } = binding;
    const signature = signatureOf(`${this.ownerOf(record)} ${name.text}`, value);
    if (list) return { ...this.ofLoose(list, record), signature };
    if (expression === undefined) return { signature, spans: [record.site] };
    const isUse = event?.kind === EventKind.Inherit || event?.kind === EventKind.Instantiate;
    const uses = isUse ? [event.subject.arguments] : usesOf(owner, record);
    const declarations = owner?.parameters.map(({ position }) => lineUpTo(this.context.sources, position)) ?? [];
    const around = kind === "name" ? [] : [...uses, ...declarations];
    return this.ofExpression(signature, span, expression, around);
  }

  /** A name that holds on both sides. An anonymous record has none, so it goes by its class and its turn. */
  private ownerOf(record: TableRecord): string {
    if (record === this.subject) return "";
    const name = nameOf(record);
    return name.includes("anonymous_") ? `${record.lineage.parents.at(0)?.label} ${this.turnOf(record)}` : name;
  }
}

function usesOf(multiclass: Template | undefined, record: TableRecord): Span[] {
  return framesOf(record).flatMap((frame) =>
    frame.kind === "expansion" && frame.arguments.target === multiclass ? frame.arguments : [],
  );
}
