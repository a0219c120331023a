import { EventKind, eventsOf } from "../../history/events.ts";
import { copyOf } from "../../replay/placed-values.ts";
import type { Trace } from "../../replay/tracer.ts";
import { COND, IF } from "../../operators/conditionals.ts";
import { FIELD_ACCESS } from "../../operators/lookups.ts";
import { quoteValue } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type DefValue, type OperationValue, type Value } from "../../values/value.ts";
import { Labeller } from "../label.ts";
import { describeBranch } from "./branch-steps.ts";
import { fieldSteps } from "./field-steps.ts";
import { CALL_LENGTH, fieldRead } from "./name-steps.ts";
import { rewriteSteps, replacedAt } from "./rewrite-steps.ts";
import { differences, isExtendedList, marksAt, type Marks, type Shown } from "./shown.ts";
import { shortName } from "../spelling.ts";
import { briefIn, spanIn, type Link, type Setting, type StepNode, type Telling } from "./step-node.ts";

/** An operator or `Class<args>`, whose operands are as resolved as they need to be, gives its result. */
export function tellFold(setting: Setting, unfolded: Value, result: Value, fold: Trace | undefined): Telling {
  const common = { span: spanIn(setting, unfolded), matters: true };
  const found: Link[] =
    result.kind === Kind.Def
      ? [{ kind: "record", label: `Open ${briefIn(setting, result)}`, record: setting.replay.recordOf(result) }]
      : [];
  if (unfolded.kind === Kind.Instance) {
    const why = `All its arguments are known, so ${unfolded.data.target.label}<…> becomes an anonymous record, shared by every use with these arguments.`;
    return {
      ...common,
      kind: "instance",
      title: `${result.kind === Kind.Def ? callOf(setting, result.data) : briefIn(setting, unfolded)} is ${quoteValue(result)}`,
      why,
      links: found,
    };
  }
  if (unfolded.kind !== Kind.Operation) {
    return {
      ...common,
      kind: "bits",
      title: `bit ${unfolded.tag} is ${briefIn(setting, result)}`,
      why: "One bit is taken from the value.",
    };
  }
  const { operator, field } = unfolded.data;
  const [first] = unfolded.operands;
  if (operator === IF || operator === COND) return { ...common, ...describeBranch(setting, unfolded) };
  if (operator === FIELD_ACCESS && field && first.kind === Kind.Def) {
    return { ...common, ...describeAccess(setting, first, field, result) };
  }
  // Most rounds of a fold over !subst are like this, and would bury the few that act.
  const isIdle = operator.name === "!subst" && result.id === unfolded.operands[2].id;
  const rounds = fold?.parts.filter((part) => part.round) ?? [];
  const isUnrolled = rounds.length > 1 && !isConcrete(result);
  return {
    ...common,
    matters: !isIdle,
    kind: operator.name === "!cast" ? "cast" : "fold",
    title: `${operator.name} ${isIdle ? "finds nothing to replace" : isUnrolled ? `unrolls into ${rounds.length} rounds` : `gives ${briefIn(setting, result)}`}`,
    why: `${operator.name} ${operator.does}.`,
    links: first.kind === Kind.String ? found : [],
    nested: () => roundSteps(setting, unfolded, rounds),
  };
}

/** `Class<args>.field` is how TableGen calls a function, so its step opens as a call does in a debugger. */
function describeAccess(
  setting: Setting,
  subject: DefValue,
  field: Name,
  result: Value,
): Omit<Telling, "span" | "matters"> {
  const { replay } = setting;
  const record = replay.recordOf(subject);
  const [made] = eventsOf(record.history);
  const holder = record.kind === RecordKind.AnonymousDef ? callOf(setting, record) : quoteValue(subject);
  const name = `${holder}.${field.text}`;
  const common = { title: `${name} = ${briefIn(setting, result)}`, ...fieldRead(setting, record, field, name, result) };
  if (made.kind !== EventKind.Instantiate)
    return { ...common, kind: "field", why: `${briefIn(setting, subject)} is finished, so its field can be read.` };
  return {
    ...common,
    kind: "field",
    why: `${briefIn(setting, subject)} is a record, and has resolved its own ${field.text}.`,
    nested: () => replay.env.visit(() => fieldSteps(replay, record, field)),
  };
}

function callOf({ replay }: Setting, record: TableRecord): string {
  return new Labeller(replay.env.context).classAndArguments(record, CALL_LENGTH);
}

/** Each round shows the work so far: the accumulator, or the sequence with the earlier items done. */
export function roundSteps(setting: Setting, unfolded: OperationValue, rounds: readonly Trace[]): StepNode[] {
  const { name } = unfolded.data.operator;
  const progress = progressOf(unfolded, rounds);
  return rounds.map((trace, index): StepNode => {
    const { names, values } = trace.round as NonNullable<Trace["round"]>;
    const item = `${shortName(names[names.length - 1])} = ${briefIn(setting, values[values.length - 1])}`;
    const { after, parts } = trace;
    const outcome = !after
      ? "fails"
      : isConcrete(after)
        ? `comes to ${briefIn(setting, after)}`
        : "is resolved as far as it can be yet";
    const isMapped = name === "!foreach" || name === "!foldl";
    const verdict = name === "!filter" && after ? `, so the item is ${numberOf(after) === 0 ? "dropped" : "kept"}` : "";
    return {
      kind: "round",
      title: `${index + 1} of ${rounds.length}: ${item}`,
      why: `With this ${shortName(names[names.length - 1])}, the body of ${name} ${outcome}${verdict}.`,
      span: spanIn(setting, trace.before),
      matters: !isMapped || after?.id !== values[0].id,
      before: () => progress(index, index),
      after: () => progress(index + 1, index),
      nested: () => (parts.length === 0 ? [] : rewriteSteps({ ...setting, roundNames: names }, parts[0])),
    };
  });
}

/** The text after `done` rounds, with the item of round `current` marked. */
function progressOf(
  { data, operands: [first] }: OperationValue,
  rounds: readonly Trace[],
): (done: number, current: number) => Shown {
  const show = (value: Value, marks: Marks): Shown => [{ value, marks }];
  const resultOf = (index: number): Value => rounds[index].after ?? rounds[index].round?.values[0] ?? first;
  const { name } = data.operator;
  if (name === "!foldl") {
    const accumulator = (done: number): Value => (done === 0 ? first : resultOf(done - 1));
    return (done, current) => {
      const [before, after] = [accumulator(current), accumulator(current + 1)];
      return show(accumulator(done), isExtendedList(before, after) ? differences(before, after) : true);
    };
  }
  if (first.kind === Kind.Dag) {
    const paths = leafPaths(first, []);
    return (done, current) =>
      show(
        paths.slice(0, done).reduce<Value>((dag, path, index) => replacedAt(dag, path, resultOf(index)), first),
        marksAt(paths[current]),
      );
  }
  return (done, current) => {
    const isDropped = (index: number): boolean => name === "!filter" && index < done && numberOf(resultOf(index)) === 0;
    const indexes = first.operands.map((_, index) => index).filter((index) => !isDropped(index));
    const items = indexes.map((index) =>
      name === "!foreach" && index < done ? resultOf(index) : first.operands[index],
    );
    return show(copyOf(first, items), marksAt([indexes.indexOf(current)]));
  };
}

function leafPaths(dag: Value, path: readonly number[]): (readonly number[])[] {
  return dag.operands.flatMap((operand, index) =>
    index > 0 && operand.kind === Kind.Dag ? leafPaths(operand, [...path, index]) : [[...path, index]],
  );
}
