import * as messages from "../messages.ts";
import { callParts } from "../print/parts.ts";
import { nameOf } from "../print/values.ts";
import type { Environment } from "../resolve/environment.ts";
import { convert } from "../values/convert.ts";
import { Mark } from "../values/marks.ts";
import { numberOf } from "../values/numbers.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";
import { findRecord, postpone } from "./lookups.ts";
import { defineOperator, type Operator } from "./operator.ts";
import { unary } from "./type-rules.ts";

export const CAST = defineOperator({
  name: "!cast",
  does: "converts a value, or finds a record by its name",
  looksUp: true,
  marks: (operands) => (operands[0].kind === Kind.String ? Mark.Pending : 0),
  read(reader, self) {
    const type = reader.typeArgument();
    return unary(() => type)(reader, self);
  },
  fold(operands, site, _form, type) {
    const { env } = site;
    const value = operands[0];
    if (type.kind === TypeKind.String) {
      if (value.kind === Kind.Def) {
        env.tracker?.readNameOf(value);
        return value.data.name.kind === Kind.String ? value.data.name : env.values.string(nameOf(value.data));
      }
      const number = numberOf(value);
      if (number !== undefined) return env.values.string(`${number}`);
    } else if (type.kind === TypeKind.Record && value.kind === Kind.String) {
      const found = findRecord(value, site);
      if (found === undefined) return site.final ? env.failLookup(value.data, site.record) : postpone(value.data, site);
      return env.types.isA(found.type, type)
        ? found
        : env.fail(messages.wrongRecordType("!cast", found, type), site.record);
    }
    return convert(env.values, value, type);
  },
  print: (operands, _form, type) => callParts(`!cast<${type.text}>`, operands),
  whyStuck: ([value], _form, type) =>
    value.kind === Kind.String && type.kind === TypeKind.Record
      ? "no record had that name when it was last tried"
      : value.kind === Kind.Bits && numberOf(value) === undefined
        ? "some of its bits are unset (?)"
        : `the value does not fit in ${type.text}`,
});

/** The implicit cast of an assignment: the value converted, or wrapped in `!cast` until it can be. */
export function castTo(env: Environment, value: Value, type: Type): Value | undefined {
  if (env.types.isA(value.type, type)) return value;
  const converted = convert(env.values, value, type);
  if (converted !== undefined || !env.types.converts(value.type, type)) return converted;
  return env.values.operation(env.forms.plain(CAST), [value], type);
}

const ISA = defineOperator({
  name: "!isa",
  does: "tells whether a value has a type",
  indexesItsBit: true,
  isNoDefault: true,
  read(reader, self) {
    const typeArgument = reader.typeArgument();
    reader.expect("(");
    const { value } = reader.operand();
    reader.expect(")");
    return reader.build(self, [value], reader.types.int, { typeArgument });
  },
  fold(operands, { env }, form) {
    const value = operands[0];
    const type = form.typeArgument as Type;
    if (value.kind === Kind.Unset) return undefined;
    if (env.types.converts(value.type, type)) return env.values.int(1);
    // The record that the expression comes to may have more classes than its declared type.
    const mayStillBe = type.kind === TypeKind.Record && !isConcrete(value);
    return mayStillBe ? undefined : env.values.int(0);
  },
  print: (operands, form) => callParts(`!isa<${form.typeArgument?.text}>`, operands),
});

const INITIALIZED = defineOperator({
  name: "!initialized",
  does: "gives 0 for ?, and 1 for any other value",
  read: unary("int"),
  fold: ([value], { env }) => (isConcrete(value) ? env.values.int(value.kind === Kind.Unset ? 0 : 1) : undefined),
});

export const CASTS: readonly Operator[] = [CAST, ISA, INITIALIZED];
