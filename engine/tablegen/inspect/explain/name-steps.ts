import { toDisplay } from "../../../context/bytes.ts";
import type { Binding } from "../../replay/event-bindings.ts";
import type { Trace } from "../../replay/tracer.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Obstacle } from "../../resolve/environment.ts";
import type { Name } from "../../values/names.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { Labeller } from "../label.ts";
import { spanOfWrite } from "./describe-event.ts";
import { passedThrough } from "./passing.ts";
import { readingSteps } from "./reading-steps.ts";
import { rewriteSteps } from "./rewrite-steps.ts";
import { isHandedOn, shortName } from "../spelling.ts";
import { briefIn, spanIn, type Link, type Setting, type StepNode, type Telling } from "./step-node.ts";
import { spanAt, writtenText } from "./written-text.ts";

const WRITE_LENGTH = 80;
/** For the arguments of `Class<args>` where more follows on the line. */
export const CALL_LENGTH = 40;

/** A name is replaced by its value. */
export function tellName(setting: Setting, trace: Trace, name: Name, value: Value): Telling {
  const span = spanIn(setting, trace.before);
  const title = `${shortName(name)} = ${briefIn(setting, value)}`;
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
    const why = `${name.text} is a field of this record, so it is read now, after every let.`;
    return { ...common, kind: "field", why, nested, ...fieldRead(setting, setting.record, name, name.text, value) };
  }
  const kind = binding.kind === "name" ? "name" : binding.kind === "loop" ? "variable" : "argument";
  const reading = binding.expression && setting.replay.read(binding.expression);
  const asRead = (): StepNode[] => (reading?.value.id === value.id ? readingSteps(setting, reading) : []);
  const links = passedThrough(setting, binding);
  const input = isSource(setting, binding)
    ? { name: shortName(name), owner: ownerOf(binding), value, place: setting.place, span: binding.span }
    : undefined;
  if (!isHandedOn(name, value))
    return { ...common, kind, why: whyBound(binding), nested: nested ?? asRead, links, input };
  const why = `${binding.owner?.label} is given the ${shortName(name)} of its user, whose value is still to come.`;
  return { kind, title: `${shortName(name)} is handed on`, why, span, matters: false, links };
}

/** Where to go from a step that reads a field: to its explanation, and to its last write. */
export function fieldRead(
  { replay, record: explained }: Setting,
  record: TableRecord,
  field: Name,
  name: string,
  value: Value,
): Pick<Telling, "links" | "input"> {
  const { context } = replay.env;
  const { sources } = context;
  const write = replay.fieldEventsOf(record).get(field)?.[0].event.subject;
  const { position } = record.layout.field(record.layout.slotOf(field));
  // A slice is only part of the answer, so the declaration stands for all of them.
  const isWhole = write !== undefined && "expression" in write && write.bits === undefined;
  const span = isWhole ? spanOfWrite(sources, write) : spanAt(position, field.text.length);
  const label = isWhole ? `set by ${writtenText(sources, span, WRITE_LENGTH)}` : "declared at";
  const owner = `field of ${record === explained ? "this record" : new Labeller(context).withNumber(record, CALL_LENGTH)}`;
  return {
    links: [
      { kind: "field", label: `Explain ${name}`, record, field: field.text },
      { kind: "source", label, span },
    ],
    input: { name, owner, value, span, field: { record, name: field.text } },
  };
}

/** Whether the value is written here, or is only another name whose value is still to come. */
function isSource({ replay }: Setting, { kind, value, span }: Binding): boolean {
  return isConcrete(value) || (kind !== "name" && !/^\w+$/.test(replay.env.context.sources.textOf(span)));
}

function fieldLink({ record }: Setting, { text }: Name): Link {
  return { kind: "field", label: `Explain ${text}`, record, field: text };
}

export function ownerOf({ kind, owner }: Binding): string {
  switch (kind) {
    case "argument":
      return `argument of ${owner?.label}`;
    case "default":
      return `argument of ${owner?.label}, by default`;
    case "name":
      return owner ? `name given to ${owner.label}` : "name of this record";
    case "loop":
      return "variable of a foreach";
  }
}

function whyBound({ kind, name, owner, expression }: Binding): string {
  const short = shortName(name);
  switch (kind) {
    case "argument":
      return `${short} is a template argument of ${owner?.label}, and takes what was passed for it.`;
    case "default":
      return `${short} is a template argument of ${owner?.label}. Nothing was passed for it, so it has its default.`;
    case "name":
      if (owner === undefined) return "NAME is the name of the record.";
      return expression
        ? `NAME in ${owner?.label} is the name of the defm that uses it.`
        : `NAME in ${owner?.label} is the name of the record that inherits from it.`;
    case "loop":
      return `${short} is the variable of a foreach, and this is the round that made the record.`;
  }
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
        title: `${briefIn(setting, subject)} stays a reference`,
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
