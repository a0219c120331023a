import { memoize } from "../../context/memoize.ts";
import type { GivenArgument } from "../../inspect/model.ts";
import type { TableGenContext } from "../context.ts";
import { Carrier } from "../replay/carry.ts";
import { EventKind, eventsOf, type HistoryEvent, type InheritEvent } from "../history/events.ts";
import { routeThrough, type ParentEvent, type Route } from "../history/writes.ts";
import type { TableRecord, Template } from "../records/record.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";

/** An argument as it is written, which may depend on the arguments of the classes between it and a def. */
interface Written extends GivenArgument<Value> {
  readonly event: HistoryEvent;
  /** The parents by which the event reaches a record, the record's own first. */
  readonly through: readonly ParentEvent[];
}

/** Finds the records that a def's classes and multiclasses were given. A load keeps only those that end in a field. */
export class RecordArguments {
  private readonly carrier: Carrier;

  constructor(context: TableGenContext) {
    this.carrier = new Carrier(context);
  }

  /** The def's own statement comes before its ancestors. */
  of(def: TableRecord): GivenArgument<Value>[] {
    const own: Written[] = [];
    const inherited: Written[] = [];
    const events = eventsOf(def.history);
    const isInLoop = events.some((event) => event.kind === EventKind.Substitute && event.subject?.kind === "round");
    for (const event of events) {
      if (event.kind === EventKind.Substitute && event.subject?.kind === "expansion") {
        const { target, values } = event.subject.arguments;
        own.push(...writtenFor(target, values, event));
      } else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
        const { target, values } = event.subject.arguments;
        own.push(...writtenFor(target, event.kind === EventKind.Instantiate ? event.subject.values : values, event));
        for (const argument of this.ofClass(event.subject.history)) inherited.push(below(event, argument));
      }
    }
    return [...(isInLoop ? own : own.flatMap(withoutOpenDags)), ...inherited].flatMap((argument) => {
      const { template, name, event, through } = argument;
      if (isConcrete(argument.value)) return argument;
      const route = through.reduce<Route | undefined>((outer, parent) => routeThrough(parent, outer), undefined);
      const [value] = this.carrier.carry(def, [argument.value], event, route);
      return isConcrete(value) ? { template, name, value } : [];
    });
  }

  /** An argument that is only handed on is left out, since it is found where it was first passed. */
  private readonly ofClass = memoize((history: HistoryEvent): readonly Written[] => {
    const found = eventsOf(history)
      .filter((event): event is InheritEvent => event.kind === EventKind.Inherit)
      .flatMap((event) => [
        ...writtenFor(event.subject.arguments.target, event.subject.arguments.values, event).flatMap(withoutOpenDags),
        ...this.ofClass(event.subject.history).map((argument) => below(event, argument)),
      ]);
    return [...new Set(found)].filter(({ value }) => value.kind !== Kind.Variable);
  });
}

function writtenFor({ label, parameters }: Template, values: readonly Value[], event: HistoryEvent): Written[] {
  return values.flatMap((value, index) => {
    const { name, variable } = parameters[index];
    const isEmpty = value.kind === Kind.Unset || (value.kind === Kind.List && value.operands.length === 0);
    return isEmpty || !holdsRecords(variable.type)
      ? []
      : { template: label, name: name.text, value, event, through: [] };
  });
}

/**
 * Resolving every pattern again would take as long as the load. The records that are written in one are taken as they
 * stand; the others come from arguments, which are counted where they are passed.
 */
function withoutOpenDags(argument: Written): Written[] {
  const { value } = argument;
  if (isConcrete(value) || innermost(value.type).kind !== TypeKind.Dag) return [argument];
  const parts = new Set([value]);
  for (const part of parts) {
    if (part.kind === Kind.Dag || part.kind === Kind.List) for (const operand of part.operands) parts.add(operand);
  }
  return [...parts].filter((part) => part.kind === Kind.Def).map((part) => ({ ...argument, value: part }));
}

function below(parent: ParentEvent, argument: Written): Written {
  return isConcrete(argument.value) ? argument : { ...argument, through: [parent, ...argument.through] };
}

function holdsRecords(type: Type): boolean {
  return innermost(type).kind === TypeKind.Record || innermost(type).kind === TypeKind.Dag;
}

function innermost(type: Type): Type {
  return type.kind === TypeKind.List ? innermost(type.element) : type;
}
