import { EventKind, eventsOf } from "../../history/events.ts";
import { copyOf } from "../../replay/placed-values.ts";
import type { Trace } from "../../replay/tracer.ts";
import { COND, IF } from "../../operators/conditionals.ts";
import { FIELD_ACCESS } from "../../operators/lookups.ts";
import { quoteValue } from "../../print/values.ts";
import type { Name } from "../../values/names.ts";
import { numberOf } from "../../values/numbers.ts";
import { isConcrete, Kind, type DefValue, type OperationValue, type Value } from "../../values/value.ts";
import { fieldSteps } from "./field-steps.ts";
import { fieldRead } from "./name-steps.ts";
import { rewriteSteps, replacedAt } from "./rewrite-steps.ts";
import { brief, differences, isExtendedList, marksAt, type Marks, type Shown } from "./shown.ts";
import { shortName } from "./spelling.ts";
import { spanIn, type Link, type Setting, type StepNode, type Telling } from "./step-node.ts";

/** An operator or `Class<args>`, whose operands are as resolved as they need to be, gives its result. */
export function tellFold(setting: Setting, unfolded: Value, result: Value, fold: Trace | undefined): Telling {
  const common = { span: spanIn(setting, unfolded), matters: true };
  const found: Link[] =
    result.kind === Kind.Def
      ? [{ kind: "record", label: `Open ${brief(result)}`, record: setting.replay.recordOf(result) }]
      : [];
  if (unfolded.kind === Kind.Instance) {
    const why = `All its arguments are known, so ${unfolded.data.target.label}<…> becomes an anonymous record, shared by every use with these arguments.`;
    return {
      ...common,
      kind: "instance",
      title: `${unfolded.data.target.label}<…> is ${quoteValue(result)}`,
      why,
      links: found,
    };
  }
  if (unfolded.kind !== Kind.Operation) {
    return {
      ...common,
      kind: "bits",
      title: `bit ${unfolded.tag} is ${brief(result)}`,
      why: "One bit is taken from the value.",
    };
  }
  const { operator, field } = unfolded.data;
  const [first] = unfolded.operands;
  if (operator === IF || operator === COND) return { ...common, ...describeBranch(unfolded) };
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
    title: `${operator.name} ${isIdle ? "finds nothing to replace" : isUnrolled ? `unrolls into ${rounds.length} rounds` : `gives ${brief(result)}`}`,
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
  const call = made.kind === EventKind.Instantiate ? `${made.subject.arguments.target.label}<…>` : undefined;
  const name = `${call ?? quoteValue(subject)}.${field.text}`;
  const common = { title: `${name} = ${brief(result)}`, ...fieldRead(setting, record, field, name, result) };
  if (!call) return { ...common, kind: "field", why: `${quoteValue(subject)} is finished, so its field can be read.` };
  return {
    ...common,
    kind: "field",
    why: `${quoteValue(subject)} is the record for ${call}, and has resolved its own ${field.text}.`,
    nested: () => replay.env.visit(() => fieldSteps(replay, record, field)),
  };
}

function describeBranch({ data, operands }: OperationValue): Pick<Telling, "kind" | "title" | "why"> {
  if (data.operator === IF) {
    const isTrue = numberOf(operands[0]) !== 0;
    const title = `!if takes its ${isTrue ? "then" : "else"} branch`;
    return {
      kind: "branch",
      title,
      why: `The condition is ${brief(operands[0])}, so the ${isTrue ? "second" : "third"} operand is the value and the other is dropped.`,
    };
  }
  const arm = operands.findIndex((operand, index) => index % 2 === 0 && Boolean(numberOf(operand))) / 2 + 1;
  return {
    kind: "branch",
    title: `!cond takes arm ${arm}`,
    why: `The condition of arm ${arm} is the first that is true.`,
  };
}

/** Each round shows the work so far: the accumulator, or the sequence with the earlier items done. */
export function roundSteps(setting: Setting, unfolded: OperationValue, rounds: readonly Trace[]): StepNode[] {
  const { name } = unfolded.data.operator;
  const progress = progressOf(unfolded, rounds);
  return rounds.map((trace, index): StepNode => {
    const { names, values } = trace.round as NonNullable<Trace["round"]>;
    const item = `${shortName(names[names.length - 1])} = ${brief(values[values.length - 1])}`;
    const { after, parts } = trace;
    const outcome = !after
      ? "fails"
      : isConcrete(after)
        ? `comes to ${brief(after)}`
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
