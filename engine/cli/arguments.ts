import { didYouMean } from "../context/near-names.ts";
import type { LoadRequest } from "../host/setup.ts";
import { UsageError, type Arguments, type Flag, type Syntax } from "../command.ts";
import { isTblgenProgram, refuseTblgenLine } from "./tblgen-options.ts";

export const COMMON_FLAGS: readonly Flag[] = [
  { name: "-I", value: "DIR", help: "Search DIR for includes, before any discovered folder" },
  { name: "-D", value: "NAME", help: "Define NAME for #ifdef" },
  { name: "--llvm", value: "VERSION", help: "Follow this LLVM version (default: the checkout's, else 22)" },
  { name: "--root", value: "FILE", help: "Evaluate this root; naming the file itself opens it alone" },
  { name: "--dump", value: "N", help: "Read this dump of a log of passes; 'tdscope passes' numbers them" },
];

/** Flags and operands may come in any order. After `--` everything is an operand. */
export function parseArguments(syntax: Syntax, words: readonly string[], common: readonly Flag[]): Arguments {
  const flags = [...syntax.flags, ...common];
  const given = new Map<string, string[]>();
  const operands: string[] = [];
  const rest = [...words];
  const unknown: string[] = [];
  const dashedOperands: string[] = [];
  let joinedFlag: string | undefined;
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [name, attached] = splitFlag(word);
    const flag = flags.find((each) => isNamed(each, name));
    if (word === "--") {
      operands.push(...rest.splice(0));
    } else if (flag) {
      if (attached !== undefined && !name.startsWith("--")) joinedFlag = word;
      given.set(flag.name, [...(given.get(flag.name) ?? []), valueOf(flag, attached, rest)]);
    } else if (!/^-./.test(word)) {
      operands.push(word);
    } else if (syntax.takesDashedOperands && !word.startsWith("--") && operands.length > 0) {
      operands.push(word);
      dashedOperands.push(name);
    } else {
      unknown.push(name);
    }
  }
  const program = operands.length > 1 && isTblgenProgram(operands[0]) ? operands[0] : undefined;
  // A query can start with -gen-, but beside -o it is far more likely a backend, whose output must not be replaced.
  const hasBackend = given.has("-o") && dashedOperands.some((name) => name.startsWith("-gen-"));
  if (program !== undefined || hasBackend || unknown.length > 0 || hasTooMany(syntax, operands)) {
    refuseTblgenLine(program, [...unknown, ...dashedOperands], given.has("-o"));
  }
  if (unknown.length > 0) throw unknownOption(unknown[0], flags);
  checkOperands(syntax, operands, joinedFlag);
  return {
    operands,
    has: (flag) => given.has(flag),
    value: (flag) => given.get(flag)?.at(-1),
    values: (flag) => given.get(flag) ?? [],
  };
}

/** `--name=value`, `-name=value` and, for these two alone, as in llvm-tblgen, `-Ivalue` and `-Dvalue`. */
function splitFlag(word: string): [name: string, attached: string | undefined] {
  const match = /^(-[ID])=?(.+)$/s.exec(word) ?? /^(-[^=]+)=(.*)$/s.exec(word);
  return match ? [match[1], match[2]] : [word, undefined];
}

function isNamed({ name, tblgenName }: Flag, written: string): boolean {
  return written === name || (tblgenName !== undefined && [`-${tblgenName}`, `--${tblgenName}`].includes(written));
}

function valueOf(flag: Flag, attached: string | undefined, rest: string[]): string {
  if (flag.value === undefined) {
    if (attached !== undefined) throw new UsageError(`${flag.name} takes no value`);
    return "";
  }
  const value = attached ?? (rest[0]?.startsWith("--") ? undefined : rest.shift());
  if (!value) throw new UsageError(`${flag.name} needs a value: ${flag.name} ${flag.value}`);
  if (flag.choices && !flag.choices.includes(value)) {
    throw new UsageError(`${flag.name} takes one of ${flag.choices.join(", ")}, not '${value}'`);
  }
  return value;
}

function unknownOption(written: string, flags: readonly Flag[]): UsageError {
  // Every one-letter flag is one slip away from every other.
  const names = flags.map(({ name }) => name).filter((name) => name.startsWith("--"));
  const mayBeOutput = written.startsWith("-o") && flags.some(({ name }) => name === "-o");
  const advice = didYouMean(written, names) || (mayBeOutput ? "; to name an output file, put a space after -o" : "");
  return new UsageError(`unknown option '${written}'${advice}`);
}

/** @param joinedFlag The last word such as `-Defs:EFLAGS`, which was read as a flag but may be meant as an operand. */
function checkOperands(syntax: Syntax, operands: readonly string[], joinedFlag: string | undefined): void {
  const { name, operands: wanted, takesDashedOperands } = syntax;
  const missing = wanted[operands.length];
  if (missing !== undefined && !missing.startsWith("[")) {
    const advice = takesDashedOperands && joinedFlag ? `; if that is '${joinedFlag}', put it last, after --` : "";
    throw new UsageError(`${name} needs ${missing.replace(/\.\.\.$/, "")}${advice}`);
  }
  if (hasTooMany(syntax, operands)) throw new UsageError(`unexpected argument '${operands[wanted.length]}'`);
}

function hasTooMany({ operands: wanted }: Syntax, operands: readonly string[]): boolean {
  return operands.length > wanted.length && !wanted.at(-1)?.endsWith("...");
}

/** What the common flags ask of a load. */
export function requestOf(path: string, args: Arguments): LoadRequest {
  return {
    path,
    root: args.value("--root"),
    includeDirs: args.values("-I"),
    defines: args.values("-D"),
    llvmVersion: parseVersion(args.value("--llvm")),
    dump: parseDump(args.value("--dump")),
  };
}

function parseDump(text: string | undefined): number | undefined {
  if (text !== undefined && !/^[1-9]\d{0,8}$/.test(text))
    throw new UsageError(`--dump takes a number from 1 up, not '${text}'`);
  return text === undefined ? undefined : Number(text);
}

export function checkDefines(defines: readonly string[] = []): void {
  const invalid = defines.find((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (invalid === undefined) return;
  const advice = invalid.includes("=") ? ": TableGen's macros have no value" : "";
  throw new UsageError(`'${invalid}' is not a macro name${advice}`);
}

function parseVersion(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const major = /^([1-9]\d{0,2})(?:\.\d+){0,2}(?:git|-?rc\d+)?$/.exec(text)?.[1];
  if (!major) throw new UsageError(`--llvm takes a version such as 21 or 21.1.0, not '${text}'`);
  return Number(major);
}
