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
  valueDepth: 100_000,
  listLength: 4_000_000,
  stringBytes: 64 * MEBIBYTE,
  // V8 has no string of more than 512 MiB.
  printedBytes: 400 * MEBIBYTE,
  bitWidth: 65_536,
  members: 20_000,
  superclasses: 2_000,
  records: 3_000_000,
  instances: 500_000,
  values: 8_000_000,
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
  valueDepth: "levels of values inside one value",
  listLength: "elements in one list",
  stringBytes: "bytes in one string",
  printedBytes: "bytes in the text of one value",
  bitWidth: "bits in one value",
  members: "template arguments, fields, asserts and dumps in one record",
  superclasses: "superclasses of one class",
  records: "records",
  instances: "instances of Class<args>",
  values: "distinct values",
  rounds: "rounds of loops and operators in one load",
  regexSteps: "steps to match a regular expression",
  errors: "errors",
  dumps: "dumps and warnings",
  memoryBytes: "bytes of memory",
};

export function limitExceeded(limits: Limits, name: LimitName): Message {
  const limit = limits[name];
  const inMebibytes = SUBJECTS[name].startsWith("bytes") && limit >= MEBIBYTE;
  const amount = (inMebibytes ? Math.floor(limit / MEBIBYTE) : limit).toLocaleString("en-US");
  const subject = inMebibytes ? SUBJECTS[name].replace("bytes", "MiB") : SUBJECTS[name];
  return { code: "limit", limit: name, text: `this goes past the limit of ${amount} ${subject}` };
}
