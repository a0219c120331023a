import { basename } from "node:path";
import { toDisplay, type ByteString } from "../context/bytes.ts";
import type { Message, UndefinedName } from "../context/diagnostics.ts";
import { nearNames, offering } from "../context/near-names.ts";
import { nameOf, quoteValue } from "./print/values.ts";
import type { FieldDeclaration } from "./records/layout.ts";
import type { TableRecord, Template } from "./records/record.ts";
import type { Int64 } from "./values/int64.ts";
import type { Type } from "./values/types.ts";
import { Kind, type Value } from "./values/value.ts";

// The catalogue of TableGen diagnostics.

const message = (code: string, text: string, subject?: string): Message => ({ code, text, subject });
const quote = (name: ByteString): string => `'${toDisplay(name)}'`;
const typed = (value: Value): string =>
  value.kind === Kind.Unset ? "?" : `${quoteValue(value)} of type ${value.type.text}`;
const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function suggesting(plain: Message, name: ByteString, known: Iterable<ByteString>): Message {
  const near = nearNames(name, known).map(toDisplay);
  return { ...plain, text: plain.text + offering(near), misspelling: { written: toDisplay(name), near } };
}

// Files and tokens

export const fileMissing = (path: string): Message =>
  message("file-missing", `cannot open '${path}': there is no such file`);
export const includeMissing = (name: string): Message =>
  message("include-missing", `could not find the included file '${name}'`);
export const includeCycle = (name: string): Message =>
  message("include-cycle", `'${name}' includes itself without end; guard it with #ifndef`);
/** A character that was pasted in may be invisible, or look like another, so it is named by its code. */
function describeFirst(text: ByteString): string {
  const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, "0");
  const [character] = toDisplay(text);
  const code = character.codePointAt(0) as number;
  if (code < 128 && /[!-~]/.test(character)) return `character '${character}'`;
  if (code < 128 || character === "\uFFFD") return `byte 0x${hex(text.charCodeAt(0), 2)}`;
  const name = `U+${hex(code, 4).toUpperCase()}`;
  return /[\p{C}\p{Z}]/u.test(character) ? `invisible character ${name}` : `character '${character}' (${name})`;
}

export const strayCharacter = (text: ByteString): Message =>
  message("stray-character", `unexpected ${describeFirst(text)}`);
export const nameMissing = (what: string, after: string): Message =>
  message("name-missing", `${what} must come straight after ${after}`);
export const unterminated = (what: string, closer: string): Message =>
  message("unterminated", `this ${what} has no closing ${closer}`);
export const codeEndsInBraces = (): Message =>
  message("unterminated", "this code block has no closing }], since }}] does not close one; write } }]");
export const invalidEscape = (): Message =>
  message("invalid-escape", String.raw`invalid escape in a string; the escapes are \\ \' \" \t and \n`);
export const nulInside = (what: string): Message => message("nul-inside", `this ${what} holds a NUL byte`);
export const numberOutOfRange = (): Message => message("number-out-of-range", "this number does not fit in 64 bits");
export const unknownOperator = (name: string, known: Iterable<string>): Message =>
  suggesting(message("unknown-operator", `unknown operator '${name}'`), name, known);
export const renamedOperator = (name: string, newName: string): Message =>
  message(
    "renamed-operator",
    `unknown operator '${name}': it is spelled '${newName}' since LLVM 22 (for older files, pass --llvm 21)`,
  );
export const textAfterDirective = (directive: string): Message =>
  message("text-after-directive", `only a comment may follow ${directive} on its line`);
export const unmatchedDirective = (directive: string): Message =>
  message("unmatched-directive", `${directive} has no #ifdef or #ifndef before it`);
const INSTEAD_OF_DIRECTIVE: Readonly<Record<string, string>> = {
  include: 'write include "file", without the #',
  elif: "put an #ifdef inside an #else",
};
export const foreignDirective = (word: string): Message =>
  message(
    "foreign-directive",
    `TableGen has no #${word}; ${INSTEAD_OF_DIRECTIVE[word] ?? "its directives are #define, #ifdef, #ifndef, #else and #endif"}`,
  );
export const spacedDirective = (word: string): Message =>
  message("spaced-directive", `TableGen allows no space after the # of a directive; write #${word}`);
export const secondElse = (): Message => message("second-else", "this conditional already has an #else");
export const missingEndif = (): Message => message("missing-endif", "the file ends before the #endif");
export const macroRedefined = (name: string): Message =>
  message("macro-redefined", `the macro '${name}' is already defined`);
export const directiveAtEnd = (directive: string): Message =>
  message("directive-at-end", `llvm-tblgen needs a newline after this last ${directive}`);

// Syntax

export const expected = (wanted: string, found: string): Message =>
  message("expected", `expected ${wanted}, but found ${found}`);
export const neverClosed = (): Message => message("never-closed", "this '{' is never closed");
export const misplaced = (statement: string, place: string): Message =>
  message("misplaced", `${statement} cannot stand inside ${place}`);
export const semicolonAfterBody = (): Message =>
  message("semicolon-after-body", "a body in braces must not be followed by a semicolon");
export const emptyMulticlass = (): Message => message("empty-multiclass", "the body of a multiclass must not be empty");
export const negativeWidth = (width: Int64): Message =>
  message("negative-width", `the width of a bits type cannot be negative, but is ${width}`);
export const negativeRange = (): Message => message("negative-range", "a range cannot have a negative end");
export const codeTypeArgument = (): Message =>
  message("code-type-argument", "an operator cannot take the type 'code'; use 'string'");
export const aliasOfClass = (type: Type): Message =>
  message("alias-of-class", `deftype cannot name the class type '${type.text}'`);

// Names

export const undefinedName = (kind: UndefinedName["kind"], name: ByteString, known: Iterable<ByteString>): Message => ({
  ...suggesting(message("undefined-name", `the ${kind} ${quote(name)} is not defined`, `${kind} ${name}`), name, known),
  undefinedName: { kind, name },
});
export const alreadyDefined = (what: string, name: ByteString): Message =>
  message("already-defined", `there is already ${what} named ${quote(name)}`);
export const includedTwice = (path: string, what: string, name: ByteString): Message =>
  message(
    "included-twice",
    `'${basename(path)}' is included twice, so there is already ${what} named ${quote(name)}; drop one include, or guard the file with #ifndef`,
  );
export const variableTaken = (name: ByteString): Message => alreadyDefined("a field or an operator's variable", name);
export const reservedName = (): Message => message("reserved-name", "the name 'NAME' is reserved");
export const nameNotString = (name: Value): Message =>
  message("name-not-string", `the name of a record must be a string, but is ${typed(name)}`);
export const nameUnresolved = (name: Value): Message =>
  message("name-unresolved", `the record's name could not be fully resolved: ${quoteValue(name)}`);
export const ownSuperclass = (name: ByteString): Message =>
  message("own-superclass", `the class ${quote(name)} cannot be its own superclass`);
export const alreadyInherited = (name: ByteString): Message =>
  message("already-inherited", `this record is already a subclass of ${quote(name)}`);

// Template arguments

export const tooManyArguments = ({ label, parameters }: Template): Message =>
  message("too-many-arguments", `too many template arguments: ${quote(label)} takes ${parameters.length}`, label);
export const unknownArgument = (name: ByteString, { label, parameters }: Template): Message =>
  suggesting(
    message("unknown-argument", `${quote(label)} has no template argument ${quote(name)}`, `${label}:${name}`),
    name,
    parameters.map((each) => each.name.text),
  );
export const positionalAfterNamed = (): Message =>
  message("positional-after-named", "a positional argument cannot follow a named one");
export const namedArgumentUnset = (): Message => message("named-argument-unset", "a named argument cannot be ?");
export const argumentRepeated = (name: ByteString): Message =>
  message("argument-repeated", `the template argument ${quote(name)} is given twice`);
export const argumentMissing = (name: ByteString, hole: Value | undefined): Message =>
  message(
    "argument-missing",
    `no value is given for the template argument ${quote(name)}${hole ? `, and a default that holds ${quoteValue(hole)} does not count` : ""}`,
    name,
  );
export const argumentMismatch = (name: ByteString, type: Type, value: Value): Message =>
  message(
    "argument-mismatch",
    `the template argument ${quote(name)} has type ${type.text}, but is given ${typed(value)}`,
    name,
  );
export const argumentTooNarrow = (name: ByteString, type: Type, value: Value, bit: number): Message =>
  message(
    "argument-mismatch",
    `${argumentMismatch(name, type, value).text}, which has no bit ${bit}; arguments to a parent multiclass are not converted`,
  );
export const unusedArgument = (name: ByteString): Message =>
  message("unused-argument", `unused template argument: ${toDisplay(name)}`);

// Fields

export const unknownField = (name: ByteString, record: TableRecord): Message =>
  suggesting(
    message("unknown-field", `${quote(nameOf(record))} has no field ${quote(name)}`, name),
    name,
    record.layout.fields().map((field) => field.name.text),
  );
export const noSuchFieldInType = (name: ByteString, value: Value): Message => {
  const known = value.type.classes.flatMap(({ layout }) => layout.fields().map((field) => field.name.text));
  return suggesting(message("unknown-field", `${typed(value)} has no field ${quote(name)}`, name), name, known);
};
export const fieldRedeclared = (field: FieldDeclaration, earlier: FieldDeclaration): Message =>
  message(
    "field-redeclared",
    `the field ${quote(field.name.text)} is declared as ${field.type.text}, but already has type ${earlier.type.text}`,
  );
export const fieldMismatch = ({ name, type }: Pick<FieldDeclaration, "name" | "type">, value: Value): Message =>
  message(
    "field-mismatch",
    `the field ${quote(name.text)} has type ${type.text}, and cannot hold ${typed(value)}`,
    name.text,
  );
export const selfAssignment = (name: ByteString): Message =>
  message("self-assignment", `the field ${quote(name)} cannot be set to itself`);
export const notBits = (name: ByteString): Message =>
  message("not-bits", `the field ${quote(name)} is not of a bits type, so it has no bits to set`);
export const sliceMismatch = (width: number, value: Value): Message =>
  message("slice-mismatch", `a slice of ${plural(width, "bit")} cannot hold ${typed(value)}`);
export const bitOutOfRange = (name: ByteString, index: number, width: number): Message =>
  message("bit-out-of-range", `the field ${quote(name)} has ${plural(width, "bit")}, so there is no bit ${index}`);
export const bitSetTwice = (name: ByteString, index: number): Message =>
  message("bit-set-twice", `this sets bit ${index} of ${quote(name)} twice`);
export const cannotJoin = (mode: string, { name, type }: FieldDeclaration): Message =>
  message(
    "cannot-join",
    `cannot ${mode} to the field ${quote(name.text)} of type ${type.text}: it must be a list, a string or a dag`,
  );
export const angledLetRange = (version: number): Message =>
  message(
    "angled-let-range",
    `since LLVM ${version}, the bits of a let stand in braces, as in {3...0} (for older files, pass --llvm ${version - 1})`,
  );
export const joinedSlice = (mode: string): Message => message("cannot-join", `cannot ${mode} to a slice of bits`);
export const notFullyResolved = (field: ByteString, record: TableRecord, value: Value): Message =>
  message(
    "not-fully-resolved",
    `the value of ${quote(field)} in ${quote(nameOf(record))} could not be fully resolved: ${quoteValue(value)}`,
    field,
  );
export const readsOwnField = (field: ByteString, record: TableRecord): Message =>
  message(
    "reads-own-field",
    `${quote(nameOf(record))} cannot read its own field ${quote(field)} through its name; write the field's name alone`,
  );

// Values

export const wrongValue = (wanted: string, value: Value): Message =>
  message("wrong-value", `expected ${wanted}, but found ${typed(value)}`);
export const badBitRange = (value: Value, index: number): Message =>
  message("bad-bit-range", `${typed(value)} has no bit ${index}`);
export const cannotSlice = (value: Value): Message =>
  message("cannot-slice", `only bits and constant ints can be sliced, not ${typed(value)}`);
export const listItemsDiffer = (first: Type, second: Type): Message =>
  message("list-items-differ", `one list cannot hold both ${first.text} and ${second.text}`);
export const untypedList = (): Message =>
  message("untyped-list", "this list's type is not known; give it, as in []<int>");

// Operators

export const wrongOperand = (operator: string, wanted: string, value: Value): Message =>
  message("wrong-operand", `${operator} needs ${wanted} here, but is given ${typed(value)}`);
export const wrongResult = (operator: string, result: string, wanted: Type): Message =>
  message("wrong-result", `${operator} gives ${result}, but ${wanted.text} is needed here`);
export const operandCount = (operator: string, wanted: string, count: number): Message =>
  message("operand-count", `${operator} takes ${wanted} operands, but is given ${count}`);
export const untypedBranches = (operator: string): Message =>
  message("untyped-branches", `the type of this ${operator} is not known, since all its branches are ?`);
export const branchTypesDiffer = (operator: string, first: Type, second: Type): Message =>
  message(
    "branch-types-differ",
    `the branches of this ${operator} have the unrelated types ${first.text} and ${second.text}`,
  );
export const switchNeedsDefault = (): Message =>
  message("switch-needs-default", "!switch must end with a default value");
export const switchNeedsCase = (): Message =>
  message("switch-needs-case", "!switch must have at least one case before its default value");
export const noTrueCondition = (cond: Value): Message =>
  message("no-true-condition", `no condition is true in ${quoteValue(cond)}`);
export const divisionByZero = (dividend: Int64): Message =>
  message("division-by-zero", `division by zero in !div(${dividend}, 0)`);
export const divisionOverflows = (): Message =>
  message("division-overflows", "the smallest int divided by -1 does not fit in 64 bits");
export const shiftOutOfRange = (operator: string, count: Int64): Message =>
  message("shift-out-of-range", `${operator} shifts by 0 to 63 bits, not by ${count}`);
export const logarithmUndefined = (operand: Int64): Message =>
  message("logarithm-undefined", `!logtwo needs a positive number, but is given ${operand}`);
export const startOutOfRange = (operator: string, start: Int64, text: ByteString): Message =>
  message(
    "start-out-of-range",
    `the start of ${operator}, ${start}, is ${start < 0 ? "before the beginning" : "past the end"} of a string of ${plural(text.length, "byte")}`,
  );
export const negativeAmount = (operator: string, what: string, amount: Int64): Message =>
  message("negative-amount", `the ${what} of ${operator} cannot be negative, but is ${amount}`);
export const zeroStep = (): Message => message("zero-step", "the step of !range cannot be 0");
export const emptyPattern = (): Message => message("empty-pattern", "the pattern of !subst is empty");
export const invalidRegex = (pattern: ByteString, reason: string): Message =>
  message("invalid-regex", `invalid regular expression ${quote(pattern)}: ${reason}`);
export const dagOperatorsDiffer = (left: Value, right: Value): Message =>
  message(
    "dag-operators-differ",
    `!con needs dags with the same operator, but is given ${quoteValue(left)} and ${quoteValue(right)}`,
  );
export const dagIndexOutOfRange = (operator: string, index: Int64, count: number): Message =>
  message(
    "dag-index-out-of-range",
    `the index of ${operator}, ${index}, is out of range: the dag has ${plural(count, "argument")}`,
  );
export const dagNameMissing = (operator: string, name: ByteString, dag: Value): Message =>
  message("dag-name-missing", `${operator} finds no argument named ${quote(name)} in ${quoteValue(dag)}`);
export const wrongRecordType = (operator: string, value: Value, type: Type): Message =>
  message("wrong-record-type", `${operator} is to give ${type.text}, but finds ${typed(value)}`);
export const undefinedRecord = (name: ByteString, known: Iterable<ByteString>): Message => ({
  ...suggesting(
    message("undefined-record", `!cast finds no record named ${quote(name)} among those defined so far`, name),
    name,
    known,
  ),
  undefinedName: { kind: "def", name },
});
export const runawayRecursion = (name: ByteString, depth: number): Message =>
  message(
    "runaway-recursion",
    `runaway recursion: ${quote(name)} is instantiated inside other instances, past the limit of ${depth.toLocaleString("en-US")} levels`,
  );
export const stackExhausted = (): Message =>
  message("stack-exhausted", "this nests or recurses too deeply for the stack");

// Statements

export const loopOverNonList = (value: Value): Message =>
  message("loop-over-non-list", `this loop's list is still not known when it must run: ${quoteValue(value)}`);
export const undecidedCondition = (value: Value): Message =>
  message("undecided-condition", `this condition is still not known when it must be decided: ${quoteValue(value)}`);
export const wrongTypeForDefset = (def: Value, type: Type): Message =>
  message("wrong-type-for-defset", `${typed(def)} cannot join a defset of ${type.text}`);
export const assertUndecided = (condition: Value): Message =>
  message(
    "assert-undecided",
    `the condition of an assert must come to a bit, bits or an int, but is ${quoteValue(condition)}`,
  );
export const assertFailed = (text: Value): Message =>
  message("assert-failed", `assertion failed: ${text.kind === Kind.String ? toDisplay(text.data) : quoteValue(text)}`);
export const dumpNotString = (value: Value): Message =>
  message("dump-not-string", `dump needs a string, but is given ${typed(value)}`);
export const dumped = (text: ByteString): Message => message("dump", toDisplay(text));
