import type { Message } from "./diagnostics.ts";

const MEBIBYTE = 1024 * 1024;

/** Each is far above real use. They turn runaway input into a located error. */
export const DEFAULT_LIMITS = Object.freeze({
  fileBytes: 256 * MEBIBYTE,
  totalSourceBytes: 512 * MEBIBYTE,
  includeDepth: 200,
  includes: 100_000,
  nestingDepth: 10_000,
  recursionDepth: 10_000,
  listLength: 4_000_000,
  stringBytes: 64 * MEBIBYTE,
  // V8 has no string of more than 512 MiB.
  printedBytes: 400 * MEBIBYTE,
  bitWidth: 65_536,
  members: 20_000,
  superclasses: 2_000,
  records: 3_000_000,
  rounds: 50_000_000,
  regexSteps: 50_000_000,
  errors: 1_000,
  dumps: 100_000,
  memoryBytes: 2_800 * MEBIBYTE,
});

export type LimitName = keyof typeof DEFAULT_LIMITS;
export type Limits = { readonly [Name in LimitName]: number };

const SUBJECTS: Readonly<Record<LimitName, string>> = {
  fileBytes: "bytes in one file",
  totalSourceBytes: "bytes in all files together",
  includeDepth: "levels of include",
  includes: "includes in one load",
  nestingDepth: "levels of nesting",
  recursionDepth: "levels of recursion",
  listLength: "elements in one list",
  stringBytes: "bytes in one string",
  printedBytes: "bytes in the text of one value",
  bitWidth: "bits in one value",
  members: "template arguments, fields, asserts and dumps in one record",
  superclasses: "superclasses of one class",
  records: "records",
  rounds: "rounds of loops and operators in one load",
  regexSteps: "steps to match a regular expression",
  errors: "errors",
  dumps: "dumps and warnings",
  memoryBytes: "bytes of memory",
};

export function limitExceeded(limits: Limits, name: LimitName): Message {
  return {
    code: "limit",
    text: `this goes past the limit of ${limits[name].toLocaleString("en-US")} ${SUBJECTS[name]}`,
  };
}
