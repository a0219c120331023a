import type { Binding } from "../../tablegen/history/event-bindings.ts";
import type { Trace } from "../../tablegen/history/tracer.ts";
import type { Obstacle } from "../../tablegen/resolve/resolver.ts";
import type { Name } from "../../tablegen/values/names.ts";
import { Kind, type Value } from "../../tablegen/values/value.ts";
import { toDisplay } from "../../context/bytes.ts";
import { readingSteps } from "./reading-steps.ts";
import { rewriteSteps } from "./rewrite-steps.ts";
import { brief, shortName, spanIn, type Link, type Setting, type StepNode, type Telling } from "./step-node.ts";

/** A name is replaced by its value. */
export function tellName(setting: Setting, trace: Trace, name: Name, value: Value): Telling {
  const span = spanIn(setting, trace.before);
  const title = `${shortName(name)} = ${brief(value)}`;
  const common = { title, span, matters: true };
  if (trace.before.kind === Kind.AnonymousName) {
    return {
      ...common,
      kind: "name",
      why: "An anonymous record's name becomes a string in the final pass, once its number is certain.",
    };
  }
  const inner = trace.parts.find((part) => part.weight > 0);
  const nested = inner && ((): StepNode[] => rewriteSteps(setting, inner));
  if (setting.roundNames?.includes(name))
    return { ...common, kind: "variable", why: `${name.text} has this value in this round.`, nested };
  const binding = setting.bindings.find((each) => each.name === name);
  if (binding === undefined) {
    const why = `${name.text} is a field of this record. Fields are read in the final pass, so this is its value after every let.`;
    return { ...common, kind: "field", why, nested, links: [fieldLink(setting, name)] };
  }
  const kind = binding.kind === "name" ? "name" : binding.kind === "loop" ? "variable" : "argument";
  const reading = binding.expression && setting.replay.read(binding.expression);
  const asRead = (): StepNode[] => (reading?.value.id === value.id ? readingSteps(setting, reading) : []);
  return { ...common, kind, why: whyBound(binding), nested: nested ?? asRead, links: passedThrough(setting, binding) };
}

function fieldLink({ record }: Setting, { text }: Name): Link {
  return { kind: "field", label: `the field ${text}`, record, field: text };
}

function whyBound({ kind, name, owner, expression }: Binding): string {
  const short = shortName(name);
  switch (kind) {
    case "argument":
      return `${short} is a template argument of ${owner?.label}, and this is what was passed for it.`;
    case "default":
      return `${short} is a template argument of ${owner?.label}. Nothing was passed for it, so it has its default.`;
    case "name":
      return expression
        ? `NAME in ${owner?.label} is the name of the defm that uses it.`
        : `NAME in ${owner?.label} is the name of the record that inherits from it.`;
    case "loop":
      return `${short} is the variable of a foreach, and this is the round that made the record.`;
  }
}

const MOST_LEVELS = 24;

/** Where the value was passed and, while it is itself made of arguments, where those were. */
function passedThrough(setting: Setting, first: Binding): Link[] {
  const { freeNames } = setting.replay.values;
  const chain = [first];
  const wanted = new Set(freeNames.of(first.value));
  for (const bindings of [setting.bindings, ...setting.laterBindings()]) {
    for (const binding of bindings.toReversed()) {
      if (chain.includes(binding) || !wanted.delete(binding.name)) continue;
      chain.push(binding);
      for (const name of freeNames.of(binding.value)) wanted.add(name);
    }
  }
  return chain.slice(0, MOST_LEVELS).map((binding) => {
    const { kind, name, value, owner, span } = binding;
    const how =
      kind === "loop"
        ? "from the loop's list"
        : kind === "default"
          ? `by default in ${owner?.label}`
          : `passed to ${owner?.label}`;
    const place = setting.replay.values.spanOf(value);
    return {
      kind: "source",
      label: `${shortName(name)} = ${brief(value)}, ${how}`,
      span: kind === "name" ? (place ?? span) : span,
    };
  });
}

/** Something stays as it is, for now or for good. */
export function tellObstacle(setting: Setting, subject: Value, obstacle: Obstacle): Telling {
  const common = { kind: "waiting", span: spanIn(setting, subject), matters: true } as const;
  switch (obstacle.kind) {
    case "unset-field":
      return {
        ...common,
        title: `${obstacle.name.text} is unset`,
        why: `The field ${obstacle.name.text} is ?, so the reference to it stays.`,
        links: [fieldLink(setting, obstacle.name)],
      };
    case "cycle":
      return {
        ...common,
        title: `${obstacle.name.text} needs itself`,
        why: `The field ${obstacle.name.text} is being resolved already, so this reference is part of a cycle and stays.`,
        links: [fieldLink(setting, obstacle.name)],
      };
    case "unset-bit":
      return {
        ...common,
        title: `${brief(subject)} stays a reference`,
        why: "These bits would come to ?, so they stay references. That is how an encoding keeps its operands.",
        links: subject.kind === Kind.Variable ? [fieldLink(setting, subject.data)] : [],
      };
    case "no-record-yet":
      return {
        ...common,
        title: `no record ${toDisplay(obstacle.name)} yet`,
        why: "No record has this name so far. The lookup is tried again in the record's final pass.",
      };
    case "own-name":
      return {
        ...common,
        title: `${toDisplay(obstacle.name)} is this record`,
        why: "A record finds itself only in its final pass, when it has all its parents.",
      };
    case "final-pass":
      return { ...common, title: "!instances waits", why: "Inside a record, !instances is taken in the final pass." };
  }
}
