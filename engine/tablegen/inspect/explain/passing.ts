import type { Binding } from "../../replay/event-bindings.ts";
import { isInstance } from "../../replay/instance-uses.ts";
import { isConcrete, Kind } from "../../values/value.ts";
import { isHandedOn, shortName } from "../spelling.ts";
import { briefIn, type Link, type Setting } from "./step-node.ts";

const MOST_LEVELS = 24;

/** Each place where a bound value was passed, from where it is used out to where it was written. */
export function passedThrough(setting: Setting, binding: Binding): Link[] {
  // Of a very long chain, the end says where the value came from.
  const chain = [...handedOnAs(setting, binding), ...madeOf(setting, binding)].slice(-MOST_LEVELS);
  const links = chain.map((each): Link => ({
    kind: "source",
    label: labelOf(setting, each),
    span: (each.kind === "name" && setting.replay.values.spanOf(each.value)) || each.span,
  }));
  return [...links, ...givenToInstance(setting, chain[chain.length - 1])];
}

/** An instance's passes end at its `Class<args>`, where an argument may have stood for a value from further out. */
function givenToInstance(setting: Setting, { kind, value, span }: Binding): Link[] {
  const { replay, record } = setting;
  const given =
    isInstance(record) && kind === "argument" && isConcrete(value) ? replay.values.spanOf(value) : undefined;
  if (given === undefined || (given.start < span.end && span.start < given.end)) return [];
  return [{ kind: "source", label: `${briefIn(setting, value)} comes from`, span: given }];
}

/** The earlier passes that only handed the argument on. Their steps are hidden, so this one speaks for them. */
function handedOnAs({ replay, passes, passIndex }: Setting, { name }: Binding): Binding[] {
  const chain: Binding[] = [];
  let wanted = name;
  for (const { bindings, before } of passes.slice(0, passIndex).reverse()) {
    const used = before ? [...replay.values.freeNames.of(before)] : [];
    const found = bindings.find(
      ({ name, value }) =>
        value.kind === Kind.Variable && value.data === wanted && isHandedOn(name, value) && used.includes(name),
    );
    if (found === undefined) continue;
    chain.unshift(found);
    wanted = found.name;
  }
  return chain;
}

/** The binding and, while its value is itself made of arguments, the later bindings of those. */
function madeOf({ replay, passes, passIndex }: Setting, first: Binding): Binding[] {
  const { freeNames } = replay.values;
  const chain = [first];
  const wanted = new Set(freeNames.of(first.value));
  for (const { bindings } of passes.slice(passIndex)) {
    for (const binding of bindings.toReversed()) {
      if (binding === first || !wanted.delete(binding.name)) continue;
      chain.push(binding);
      for (const name of freeNames.of(binding.value)) wanted.add(name);
    }
  }
  return chain;
}

function labelOf(setting: Setting, { kind, name, value, owner }: Binding): string {
  if (isHandedOn(name, value)) return `${shortName(name)}, handed on to ${owner?.label}`;
  if (kind === "name" && owner === undefined) return `NAME = ${briefIn(setting, value)}, the record at`;
  const how =
    kind === "loop" ? "from the loop's list" : `${kind === "default" ? "by default in" : "passed to"} ${owner?.label}`;
  return `${shortName(name)} = ${briefIn(setting, value)}, ${how}`;
}
