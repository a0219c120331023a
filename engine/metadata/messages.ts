import type { Message } from "../context/diagnostics.ts";
import { didYouMean } from "../context/near-names.ts";
import type { Integer } from "./operand.ts";

// Every diagnostic of the metadata reader.

const message = (code: string, text: string): Message => ({ code, text });

export const missingFile = (path: string): Message =>
  message("missing-file", `cannot open '${path}': there is no such file`);

export const bitcode = (): Message =>
  message("bitcode", "this is LLVM bitcode, and tdscope reads textual IR; run llvm-dis on it and open the .ll file");

export const machineIr = (): Message =>
  message("machine-ir", "this .mir file has no module of LLVM IR under '--- |', and tdscope does not read machine IR");

export const machineCode = (): Message =>
  message("machine-ir", "this is a dump of machine IR (MIR) from a log of passes, and tdscope reads LLVM IR");

export const WHOLE_DUMPS = "-print-module-scope makes each dump a whole module";

export const dumpOfFunctions = (): Message =>
  message(
    "partial-dump",
    `this dump has functions but no nodes, so what '!42' stands for is not known; ${WHOLE_DUMPS}`,
  );

export const dumpOfLoop = (): Message =>
  message("partial-dump", `this dump has only the blocks of a loop, and no function or nodes; ${WHOLE_DUMPS}`);

export const dumpOfChanges = (): Message =>
  message("partial-dump", `this dump is a diff, and no module; use -print-changed without '=diff', and ${WHOLE_DUMPS}`);

export const noSuchDump = (number: number, count: number): Message =>
  message("no-such-dump", `there is no dump ${number}: the log has ${count}`);

const ONE_MODULE = "save each as a .ll file of its own, or join them with llvm-link";

export const severalModules = (): Message =>
  message(
    "several-modules",
    `this file holds several modules, each with numbers of its own, and another starts here; ${ONE_MODULE}`,
  );

export const numbersStartOver = (): Message =>
  message("several-modules", `'!0' is already defined, so this file seems to hold several modules; ${ONE_MODULE}`);

export const colourCodes = (): Message =>
  message("colour-codes", "this is a terminal's colour code; save the IR without colours");

export const expected = (what: string, found: string): Message =>
  message("expected", `expected ${what}, found ${found}`);

export const unclosed = (what: string): Message => message("unclosed", `this ${what} is never closed`);

export const undefinedNode = (number: number): Message =>
  message("undefined-node", `'!${number}' is used but never defined`);

export const definedTwice = (name: string): Message => message("defined-twice", `'${name}' is already defined`);

export const outOfRange = (what: string, min: Integer, max: Integer): Message =>
  message("out-of-range", `${what} must be from ${min} to ${max}`);

export const signedNumber = (what: string): Message =>
  message("signed-number", `${what} is unsigned, so it cannot start with '-' or 's0x'`);

export const wrongName = (name: string, what: string, names: Iterable<string>): Message =>
  message("unknown-name", `'${name}' is not ${what}${didYouMean(name, names)}`);

export const repeatedField = (field: string): Message =>
  message("repeated-field", `the field '${field}' is given twice`);

export const missingField = (kind: string, field: string): Message =>
  message("missing-field", `a ${kind} needs the field '${field}'`);

export const emptyField = (field: string, empty: "null" | "empty"): Message =>
  message("empty-field", `the field '${field}' cannot be ${empty}`);

export const mustBeDistinct = (what: string): Message => message("must-be-distinct", `${what} must be 'distinct'`);

export const negativeUnsigned = (): Message =>
  message("negative-unsigned", "an unsigned enumerator cannot have a negative value");

export const halfAChecksum = (): Message =>
  message("half-a-checksum", "'checksumkind' and 'checksum' must be given together");

export const needsOneLanguage = (): Message =>
  message("needs-one-language", "a DICompileUnit needs either 'language' or 'sourceLanguageName', and not both");

export const versionWithoutName = (): Message =>
  message("version-without-name", "'sourceLanguageVersion' needs 'sourceLanguageName'");

export const unknownRecord = (name: string, names: Iterable<string>): Message =>
  message("unknown-record", `'${name}' is not a kind of debug record${didYouMean(name, names)}`);

export const recordOperands = (name: string, count: number): Message =>
  message("record-operands", `'#${name}' takes ${count} operands`);

export const mixedDebugForms = (): Message =>
  message("mixed-debug-forms", "a module cannot have both debug records and calls of 'llvm.dbg' intrinsics");

export const notAValueType = (type: string): Message =>
  message("not-a-value-type", `metadata cannot hold a value of type '${type}'`);

export const wrongElement = (type: string): Message =>
  message("wrong-element", `'${type}' cannot be an element of this type`);

export const onlyInFunctions = (what: string): Message =>
  message("only-in-functions", `${what} can only be a direct operand of a debug record or a call`);

export const wrongConstant = (type: string): Message =>
  message("wrong-constant", `this is not a constant of type '${type}'`);

export const inexactFloat = (type: string): Message =>
  message("inexact-float", `'${type}' cannot hold this number exactly`);

export const floatOutOfRange = (type: string): Message =>
  message("float-out-of-range", `this number is too large or too small for '${type}'`);

export const wrongDigitCount = (type: string, count: number): Message =>
  message("wrong-digit-count", `a '${type}' has ${count} digits after 'f0x'`);

export const unknownKind = (name: string, names: Iterable<string>): Message =>
  message("unknown-kind", `LLVM 22 has no kind '${name}', so its fields are kept as written${didYouMean(name, names)}`);

export const unknownField = (kind: string, name: string, names: Iterable<string>): Message =>
  message(
    "unknown-field",
    `LLVM 22's ${kind} has no field '${name}', so it is kept as written${didYouMean(name, names)}`,
  );

export const unknownName = (name: string, noun: string, names: Iterable<string>): Message =>
  message("unknown-name", `LLVM 22 has no ${noun} '${name}', so it is kept as written${didYouMean(name, names)}`);
