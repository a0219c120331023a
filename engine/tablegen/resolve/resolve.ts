import type { Form } from "../operators/operator.ts";
import { bitOf } from "../values/convert.ts";
import { Mark } from "../values/marks.ts";
import type { Type } from "../values/types.ts";
import { Kind, type DagValue, type InstanceValue, type OperationValue, type Value } from "../values/value.ts";
import type { Resolver, Site } from "./resolver.ts";
import { TrackingResolver } from "./wrappers.ts";

/** Replaces the names that the resolver knows, and folds whatever that changes. */
export function resolve(value: Value, resolver: Resolver): Value {
  return (value.mask & resolver.mask) === 0 ? value : resolveOpen(value, resolver);
}

function resolveOpen(value: Value, resolver: Resolver): Value {
  const { env, stamp } = resolver;
  if (env.observer !== undefined) return observe(value, resolver);
  // Uniquing makes expressions DAGs, so one pass can reach a value by very many paths.
  if (value.stamp === stamp) return value.memo as Value;
  const { volatility } = env;
  const result = rewrite(value, resolver);
  if (env.volatility === volatility && env.values.shortcuts) {
    value.stamp = stamp;
    value.memo = result;
  }
  return result;
}

// Apart, because a closure in `resolveOpen` would make each call allocate.
function observe(value: Value, resolver: Resolver): Value {
  return resolver.env.observer?.rewrite(value, resolver, () => rewrite(value, resolver)) ?? value;
}

function rewrite(value: Value, resolver: Resolver): Value {
  switch (value.kind) {
    case Kind.Variable:
      return resolver.lookUp(value.data) ?? value;
    case Kind.Operation:
      return (
        value.data.operator.resolve?.(value, resolver) ?? refold(value, resolveAll(value.operands, resolver), resolver)
      );
    case Kind.List:
      return rebuild(value, resolveAll(value.operands, resolver), resolver);
    case Kind.Dag:
      return resolveDag(value, resolver);
    case Kind.Bits:
      return resolveBits(value, resolver);
    case Kind.BitOf: {
      const source = resolve(value.operands[0], resolver);
      return source.id === value.operands[0].id ? value : bitOf(resolver.env.values, source, value.tag);
    }
    case Kind.Instance:
      return resolveInstance(value, resolver);
    case Kind.AnonymousName: {
      const name = resolver.lookUp(value.data) ?? value;
      return resolver.final && name.kind === Kind.AnonymousName ? resolver.env.values.string(name.data.text) : name;
    }
    default:
      return value;
  }
}

/** Returns the same array if nothing in it changes. */
export function resolveAll(
  values: readonly Value[],
  resolver: Resolver,
  start = 0,
  end = values.length,
): readonly Value[] {
  let results: Value[] | undefined;
  for (let index = start; index < end; index++) {
    const value = values[index];
    if ((value.mask & resolver.mask) === 0) continue;
    const result = resolveOpen(value, resolver);
    if (result.id !== value.id) (results ??= values.slice())[index] = result;
  }
  return results ?? values;
}

/** `values` with one of them replaced, or the same array if that changes nothing. */
export function replacing(values: readonly Value[], index: number, value: Value): readonly Value[] {
  if (values[index].id === value.id) return values;
  const results = values.slice();
  results[index] = value;
  return results;
}

/** An operator is folded again only when an operand has changed, or when its lookup gets a last try. */
export function refold(value: OperationValue, operands: readonly Value[], resolver: Resolver): Value {
  if (operands === value.operands && !(resolver.final && value.data.operator.looksUp)) return value;
  return fold(resolver, value.data, operands, value.type);
}

/** Applies an operator, or builds the expression if it cannot be applied yet. */
export function fold(site: Site, form: Form, operands: readonly Value[], type: Type): Value {
  return site.env.observer === undefined
    ? applyOperator(site, form, operands, type)
    : observeFold(site, form, operands, type);
}

function observeFold(site: Site, form: Form, operands: readonly Value[], type: Type): Value {
  return site.env.observer?.fold(form, operands, type, () => applyOperator(site, form, operands, type)) as Value;
}

function applyOperator(site: Site, form: Form, operands: readonly Value[], type: Type): Value {
  return form.operator.fold(operands, site, form, type) ?? site.env.values.operation(form, operands, type);
}

function rebuild(value: Value, operands: readonly Value[], resolver: Resolver): Value {
  return operands === value.operands ? value : resolver.env.values.withOperands(value, operands);
}

/** The arguments go before the operator, which shows in the numbers of anonymous records. */
function resolveDag(dag: DagValue, resolver: Resolver): Value {
  return rebuild(dag, resolveAll(resolveAll(dag.operands, resolver, 1), resolver, 0, 1), resolver);
}

function resolveBits(value: Value, resolver: Resolver): Value {
  const { env } = resolver;
  const { operands } = value;
  let bits: Value[] | undefined;
  let source: Value | undefined;
  let resolvedSource = value;
  for (let index = 0; index < operands.length; index++) {
    const bit = operands[index];
    if (bit.kind === Kind.Bit || bit.kind === Kind.Unset) continue;
    let result: Value;
    if (bit.kind === Kind.BitOf) {
      if (bit.operands[0].id !== source?.id) resolvedSource = resolve((source = bit.operands[0]), resolver);
      if (resolvedSource.id === source.id) continue;
      result = bitOf(env.values, resolvedSource, bit.tag);
    } else {
      result = bitOf(env.values, resolve(bit, resolver), 0);
    }
    if (result.kind === Kind.Unset && resolver.keepsUnsetBits) env.observer?.obstacle({ kind: "unset-bit", index });
    else if (result.id !== bit.id) (bits ??= operands.slice())[index] = result;
  }
  return rebuild(value, bits ?? operands, resolver);
}

function resolveInstance(instance: InstanceValue, resolver: Resolver): Value {
  const { env } = resolver;
  const tracker = new TrackingResolver(env, resolver);
  const operands = resolveAll(instance.operands, tracker);
  if (operands === instance.operands) return instance;
  const changed = env.values.withOperands(instance, operands);
  return tracker.foundUnknown ? changed : env.instantiate(changed);
}

/** Whether a pass over the value would meet a name. It would not meet `x` in `!and(0, x)`. */
export function mentionsNames(value: Value, site: Site): boolean {
  if ((value.mask & Mark.Unstable) === 0) return (value.mask & Mark.Names) !== 0;
  const tracker = new TrackingResolver(site.env, undefined);
  resolve(value, tracker);
  return tracker.foundUnknown;
}

/** `Class<args>` as written: its record, if the arguments are known. */
export function foldInstance(site: Site, instance: InstanceValue): Value {
  return instance.operands.some((operand) => mentionsNames(operand, site)) ? instance : site.env.instantiate(instance);
}
