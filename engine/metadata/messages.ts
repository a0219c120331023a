import type { Message } from "../context/diagnostics.ts";
import { didYouMean } from "../context/near-names.ts";
import type { Integer } from "./operand.ts";

// Every diagnostic of the metadata reader.

const message = (code: string, text: string): Message => ({ code, text });

export const missingFile = (path: string): Message =>
  message("missing-file", `cannot open '${path}': there is no such file`);

export const bitcode = (): Message =>
  message("bitcode", "this is LLVM bitcode, and tdscope reads textual IR; run llvm-dis on it and open the .ll file");

export const expected = (what: string, found: string): Message =>
  message("expected", `expected ${what}, found ${found}`);

export const unclosed = (what: string): Message => message("unclosed", `this ${what} is never closed`);

export const undefinedNode = (number: number): Message =>
  message("undefined-node", `'!${number}' is used but never defined`);

export const definedTwice = (number: number): Message => message("defined-twice", `'!${number}' is already defined`);

export const outOfRange = (what: string, min: Integer, max: Integer): Message =>
  message("out-of-range", `${what} must be from ${min} to ${max}`);

export const unknownName = (name: string, what: string, names: Iterable<string>): Message =>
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

export const onlyInFunctions = (what: string): Message =>
  message("only-in-functions", `${what} can only be a direct operand of a debug record or a call`);

export const wrongConstant = (type: string): Message =>
  message("wrong-constant", `this is not a constant of type '${type}'`);

export const inexactFloat = (type: string): Message =>
  message("inexact-float", `'${type}' cannot hold this number exactly`);

export const unknownKind = (name: string, names: Iterable<string>): Message =>
  message("unknown-kind", `LLVM 22 has no kind '${name}', so its fields are kept as written${didYouMean(name, names)}`);

export const unknownField = (kind: string, name: string, names: Iterable<string>): Message =>
  message(
    "unknown-field",
    `LLVM 22's ${kind} has no field '${name}', so it is kept as written${didYouMean(name, names)}`,
  );

export const retiredFlag = (name: string): Message =>
  message("retired-flag", `LLVM 22 has no flag '${name}', so these flags are kept as written`);
