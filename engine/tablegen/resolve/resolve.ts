import type { Form } from "../operators/operator.ts";
import { countItems } from "./work.ts";
import { bitOf } from "../values/convert.ts";
import { numberOf } from "../values/numbers.ts";
import { WIDE } from "../values/pool-guard.ts";
import type { Type } from "../values/types.ts";
import {
  Kind,
  type AnonymousNameValue,
  type DagValue,
  type InstanceValue,
  type OperationValue,
  type Value,
} from "../values/value.ts";
import { maySkipSteps } from "./environment.ts";
import type { Pass, Site } from "./pass.ts";
import { mentionsNames, TrackingResolver } from "./tracking.ts";

/** Replaces the names that the resolver knows, and folds whatever that changes. */
export function resolve(value: Value, pass: Pass): Value {
  return (value.mask & pass.mask) === 0 ? value : resolveOpen(value, pass);
}

function resolveOpen(value: Value, pass: Pass): Value {
  const { env, stamp } = pass;
  if (env.observer !== undefined) return observe(value, pass);
  if (value.kind === Kind.Variable) return pass.lookUp(value.data) ?? value;
  // Uniquing makes expressions DAGs, so one pass can reach a value by very many paths.
  if (value.stamp === stamp) return value.memo as Value;
  if (value.operands.length > WIDE) countItems(pass, value.operands.length);
  const { volatility } = env;
  const result = rewrite(value, pass);
  if (env.volatility !== volatility) env.countRound(pass.record);
  else if (env.values.shortcuts) {
    value.stamp = stamp;
    value.memo = result;
  }
  return result;
}

// Apart, because a closure in `resolveOpen` would make each call allocate.
function observe(value: Value, pass: Pass): Value {
  return pass.env.observer?.rewrite(value, pass, () => rewrite(value, pass)) ?? value;
}

function rewrite(value: Value, pass: Pass): Value {
  switch (value.kind) {
    case Kind.Variable:
      return pass.lookUp(value.data) ?? value;
    case Kind.Operation:
      return value.data.operator.resolve?.(value, pass) ?? refold(value, resolveOperands(value.operands, pass), pass);
    case Kind.List:
      return rebuild(value, resolveAll(value.operands, pass), pass);
    case Kind.Dag:
      return resolveDag(value, pass);
    case Kind.Bits:
      return resolveBits(value, pass);
    case Kind.BitOf: {
      const source = resolve(value.operands[0], pass);
      return source.id === value.operands[0].id ? value : readBit(source, value.tag, pass);
    }
    case Kind.Instance:
      return resolveInstance(value, pass);
    case Kind.AnonymousName:
      return resolveAnonymousName(value, pass);
    default:
      return value;
  }
}

function resolveAnonymousName(value: AnonymousNameValue, pass: Pass): Value {
  const result = pass.lookUp(value.data) ?? (pass.final ? pass.env.values.spelling(value.data) : value);
  if (result !== value) pass.env.tracker?.readNumber(value.data);
  return result;
}

/** As `resolveAll`. Most operators have one operand or two, and V8 makes a literal faster than a copy. */
function resolveOperands(operands: readonly Value[], pass: Pass): readonly Value[] {
  if (operands.length > 2) return resolveAll(operands, pass);
  const first = resolve(operands[0], pass);
  if (operands.length === 1) return first.id === operands[0].id ? operands : [first];
  const second = resolve(operands[1], pass);
  if (second.id === operands[1].id) return first.id === operands[0].id ? operands : [first, operands[1]];
  return [first.id === operands[0].id ? operands[0] : first, second];
}

/** Returns the same array if nothing in it changes. */
export function resolveAll(values: readonly Value[], pass: Pass, start = 0, end = values.length): readonly Value[] {
  let results: Value[] | undefined;
  for (let index = start; index < end; index++) {
    const value = values[index];
    if ((value.mask & pass.mask) === 0) continue;
    const result = resolveOpen(value, pass);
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
export function refold(value: OperationValue, operands: readonly Value[], pass: Pass): Value {
  if (operands === value.operands && !(pass.final && value.data.operator.looksUp)) return value;
  return fold(pass, value.data, operands, value.type);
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

function rebuild(value: Value, operands: readonly Value[], pass: Pass): Value {
  return operands === value.operands ? value : pass.env.values.withOperands(value, operands);
}

/** The arguments go before the operator, which shows in the numbers of anonymous records. */
function resolveDag(dag: DagValue, pass: Pass): Value {
  return rebuild(dag, resolveAll(resolveAll(dag.operands, pass, 1), pass, 0, 1), pass);
}

function resolveBits(value: Value, pass: Pass): Value {
  const { env } = pass;
  const { operands } = value;
  let bits: Value[] | undefined;
  let source = operands[0]?.kind === Kind.BitOf ? operands[0].operands[0] : undefined;
  let resolvedSource = source === undefined ? value : resolve(source, pass);
  if (maySkipSteps(env) && isCopyOfKnownBits(value, resolvedSource)) return resolvedSource;
  for (let index = 0; index < operands.length; index++) {
    const bit = operands[index];
    if (bit.kind === Kind.Bit || bit.kind === Kind.Unset) continue;
    let result: Value;
    if (bit.kind === Kind.BitOf) {
      if (bit.operands[0].id !== source?.id) resolvedSource = resolve((source = bit.operands[0]), pass);
      if (resolvedSource.id === source.id) continue;
      result = readBit(resolvedSource, bit.tag, pass);
    } else {
      result = readBit(resolve(bit, pass), 0, pass);
    }
    if (result.kind === Kind.Unset && pass.keepsUnsetBits) env.observer?.obstacle({ kind: "unset-bit", index });
    else if (result.id !== bit.id) (bits ??= operands.slice())[index] = result;
  }
  return rebuild(value, bits ?? operands, pass);
}

/** A name's value may be narrower than the name's type. */
function readBit(source: Value, index: number, { env, record }: Pass): Value {
  if (source.kind === Kind.Bits && index >= source.operands.length) env.failMissingBit(source, index, record);
  return bitOf(env.values, source, index);
}

/** A field holds `bits<2> x = y;` as `{ y{1}, y{0} }`. Once all of `y` is known, that is `y` again. */
function isCopyOfKnownBits({ type, operands }: Value, source: Value): boolean {
  if (source.type !== type || numberOf(source) === undefined) return false;
  for (let index = 0; index < operands.length; index++) {
    const bit = operands[index];
    if (bit.kind !== Kind.BitOf || bit.tag !== index || bit.operands[0] !== operands[0].operands[0]) return false;
  }
  return true;
}

function resolveInstance(instance: InstanceValue, pass: Pass): Value {
  const { env } = pass;
  const tracker = new TrackingResolver(pass);
  const operands = resolveAll(instance.operands, tracker.newPass(env));
  if (operands === instance.operands) return instance;
  const changed = env.values.withOperands(instance, operands);
  env.tracker?.formed(changed, instance.data, instance);
  return tracker.foundUnknown ? changed : env.instantiate(changed);
}

/** `Class<args>` as written: its record, if the arguments are known. */
export function foldInstance(site: Site, instance: InstanceValue): Value {
  return instance.operands.some((operand) => mentionsNames(operand, site.env))
    ? instance
    : site.env.instantiate(instance);
}
