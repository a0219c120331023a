import type { ByteString } from "../../context/bytes.ts";
import * as messages from "../messages.ts";
import { printRecord } from "../print/records.ts";
import { printValue } from "../print/values.ts";
import { compileRegex } from "../regex/index.ts";
import type { Site } from "../resolve/pass.ts";
import { INT64_MAX, type Int64 } from "../values/int64.ts";
import { numberOf } from "../values/numbers.ts";
import { TypeKind } from "../values/types.ts";
import { isCode, isConcrete, Kind, type Value } from "../values/value.ts";
import { defineOperator, type Operator } from "./operator.ts";
import { isUnsetOr, readChain, readThree, requireOperand, unary, uniform } from "./type-rules.ts";
import { allowString, countBytes, countItems } from "../resolve/work.ts";

function joined(site: Site, pieces: readonly ByteString[], glue: ByteString, asCode: boolean): Value {
  countItems(site, pieces.length);
  allowString(
    site,
    pieces.reduce((length, piece) => length + piece.length + glue.length, -glue.length),
  );
  return site.env.values.string(pieces.join(glue), asCode);
}

/** A search for a POSIX extended regular expression. */
export interface Matcher {
  /** False only if no part of the text can match. */
  mayMatchIn(text: ByteString): boolean;
  matches(text: ByteString): boolean;
}

export function matcherFor(pattern: ByteString, site: Site): Matcher {
  const { env, record } = site;
  const compiled = compileRegex(pattern);
  if (compiled.kind === "invalid") return env.fail(messages.invalidRegex(pattern, compiled.reason), record);
  const mayMatchIn = (text: ByteString): boolean => {
    countBytes(site, text.length);
    return text.includes(compiled.regex.required);
  };
  const matches = (text: ByteString): boolean => {
    if (!mayMatchIn(text)) return false;
    env.countRound(record, text.length);
    const found = compiled.regex.test(text, env.limits.regexSteps);
    return found === "too-much-work" ? env.exceed("regexSteps", record) : found;
  };
  return { mayMatchIn, matches };
}

export const STRCONCAT = defineOperator({
  name: "!strconcat",
  does: "joins strings, as # does",
  read: uniform("string", "string", true),
  fold(operands, site) {
    const left = operands[0];
    const right = operands[1];
    if (left.kind !== Kind.String || right.kind !== Kind.String) return undefined;
    allowString(site, left.data.length + right.data.length);
    return site.env.values.joinedString(left, right);
  },
});

const INTERLEAVE = defineOperator({
  name: "!interleave",
  does: "joins the items of a list, with a separator between them",
  read(reader, self) {
    const { types } = reader;
    return readChain(reader, self, {
      result: types.string,
      wanted: () => undefined,
      check({ value, start }, index) {
        const isJoinable = value.type === types.list(types.string) || types.converts(value.type, types.list(types.int));
        if (index === 0) requireOperand(reader, self, value, isJoinable, "a list of strings or numbers", start);
        if (index === 1) requireOperand(reader, self, value, value.type === types.string, "a string", start);
      },
    });
  },
  fold([list, glue], site) {
    if (list.kind !== Kind.List || glue.kind !== Kind.String) return undefined;
    const holdsStrings = list.type.element.kind === TypeKind.String;
    const pieces: ByteString[] = [];
    let asCode = false;
    for (const item of list.operands) {
      const piece = !holdsStrings ? numberOf(item) : item.kind === Kind.String ? item.data : undefined;
      if (piece === undefined) return undefined;
      // The first item's form has no say.
      if (pieces.push(`${piece}`) > 1 && item.kind === Kind.String && isCode(item)) asCode = true;
    }
    return joined(site, pieces, glue.data, asCode);
  },
});

/** `!name(string, second[, int])` */
function withOptionalNumber(second: "int" | "string", result: "int" | "string", omitted: Int64): Operator["read"] {
  return (reader, self) => {
    const { types, expected } = reader;
    reader.expect("(");
    const text = reader.operand();
    reader.expect(",");
    const middle = reader.operand();
    const last = reader.accept(",") ? reader.operand() : undefined;
    const lastPosition = last?.start ?? reader.nextPosition;
    reader.expect(")");
    if (expected && !types.converts(types[result], expected))
      reader.fail(messages.wrongResult(self.name, result, expected), lastPosition);
    const operands = [text.value, middle.value, last?.value ?? reader.values.int(omitted)];
    [types.string, types[second], types.int].forEach((type, index) => {
      const position = index === 1 ? middle.start : undefined;
      requireOperand(reader, self, operands[index], isUnsetOr(operands[index], type.kind), type.text, position);
    });
    return reader.build(self, operands, types[result]);
  };
}

function startIn(name: string, text: ByteString, start: Int64, { env, record }: Site): number {
  return start < 0 || start > text.length
    ? env.fail(messages.startOutOfRange(name, start, text), record)
    : Number(start);
}

const SUBSTR = defineOperator({
  name: "!substr",
  does: "takes part of a string, by start and length in bytes",
  read: withOptionalNumber("int", "string", INT64_MAX),
  fold([text, start, length], site) {
    if (text.kind !== Kind.String || start.kind !== Kind.Int || length.kind !== Kind.Int) return undefined;
    const from = startIn("!substr", text.data, start.data, site);
    if (length.data < 0) site.env.fail(messages.negativeAmount("!substr", "length", length.data), site.record);
    return site.env.values.string(text.data.slice(from, from + Number(length.data)), isCode(text));
  },
});

const FIND = defineOperator({
  name: "!find",
  does: "gives the position of one string in another, or -1",
  read: withOptionalNumber("string", "int", 0),
  fold([text, wanted, start], site) {
    if (text.kind !== Kind.String || wanted.kind !== Kind.String || start.kind !== Kind.Int) return undefined;
    countBytes(site, text.data.length);
    return site.env.values.int(text.data.indexOf(wanted.data, startIn("!find", text.data, start.data, site)));
  },
});

const SUBST = defineOperator({
  name: "!subst",
  does: "replaces its first operand by its second in its third",
  read(reader, self) {
    const operands = readThree(reader, reader.expected).map((operand) => operand.value);
    requireOperand(reader, self, operands[2], operands[2].kind !== Kind.Unset, "a value with a type");
    return reader.build(self, operands, operands[2].type);
  },
  fold(operands, site, _form, type) {
    const target = operands[0];
    const replacement = operands[1];
    const subject = operands[2];
    if (target.kind === Kind.Def && replacement.kind === Kind.Def && subject.kind === Kind.Def) {
      return target.id === subject.id ? replacement : subject;
    }
    // Three names are compared as names, without waiting for their values.
    if (target.kind === Kind.Variable && replacement.kind === Kind.Variable && subject.kind === Kind.Variable) {
      return site.env.values.variable(target.data === subject.data ? replacement.data : subject.data, type);
    }
    if (target.kind !== Kind.String || replacement.kind !== Kind.String || subject.kind !== Kind.String)
      return undefined;
    if (target.data === "") site.env.fail(messages.emptyPattern(), site.record);
    countBytes(site, subject.data.length);
    if (!subject.data.includes(target.data)) return isCode(subject) ? site.env.values.string(subject.data) : subject;
    return joined(site, subject.data.split(target.data), replacement.data, false);
  },
});

const MATCH = defineOperator({
  name: "!match",
  does: "searches a string for a POSIX regular expression",
  read: uniform("string", "bit"),
  fold([text, pattern], site) {
    if (text.kind !== Kind.String || pattern.kind !== Kind.String) return undefined;
    return site.env.values.bit(matcherFor(pattern.data, site).matches(text.data));
  },
});

function caseChange(name: string, does: string, change: (text: ByteString) => ByteString): Operator {
  return defineOperator({
    name,
    does,
    read: unary("string"),
    fold([text], site) {
      if (text.kind !== Kind.String) return undefined;
      countBytes(site, text.data.length);
      return site.env.values.string(change(text.data));
    },
  });
}

export const REPR = defineOperator({
  name: "!repr",
  does: "prints a value as a string",
  read: unary("string"),
  fold([value], site) {
    if (!isConcrete(value)) return undefined;
    const { env } = site;
    // The text can hold the names of anonymous records, and all else that there is to know of a def.
    env.tracker?.giveUp();
    for (const part of value.kind === Kind.Def ? value.data.values : [value]) allowString(site, part.extent);
    if (value.kind !== Kind.Def) return joined(site, [printValue(value)], "", false);
    const print = (): Value => joined(site, [printRecord(value.data, env.clock.now)], "", false);
    return value.data.tick <= env.clock.now ? print() : env.readUnfinished(value.data, "text", print);
  },
});

export const STRINGS: readonly Operator[] = [
  STRCONCAT,
  INTERLEAVE,
  SUBSTR,
  FIND,
  SUBST,
  MATCH,
  REPR,
  caseChange("!tolower", "makes ASCII letters lower case", (text) =>
    text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  ),
  caseChange("!toupper", "makes ASCII letters upper case", (text) =>
    text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  ),
];
