import { toDisplay } from "../../context/bytes.ts";
import { InvalidPattern, type Scanner } from "./scanner.ts";

/** One entry per byte: 1 for a member. */
export type ByteSet = Uint8Array;

/** Each pair of characters is a range. */
const CLASSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    alnum: "09AZaz",
    alpha: "AZaz",
    blank: "\t\t  ",
    cntrl: "\x01\x1f\x7f\x7f",
    digit: "09",
    graph: "!~",
    lower: "az",
    print: " ~",
    punct: "!/:@[`{~",
    space: "\t\r  ",
    upper: "AZ",
    xdigit: "09AFaf",
  }),
);

/** POSIX's names for runs of consecutive characters, by the first code of the run. `/` joins names of one character. */
const CHARACTER_NAMES: readonly (readonly [firstCode: number, names: string])[] = [
  [0x00, "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab FF/form-feed"],
  [0x0d, "CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US"],
  [0x20, "space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe"],
  [0x28, "left-parenthesis right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop"],
  [0x2f, "slash/solidus zero one two three four five six seven eight nine colon semicolon less-than-sign"],
  [0x3d, "equals-sign greater-than-sign question-mark commercial-at"],
  [0x5b, "left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent"],
  [0x5f, "underscore/low-line grave-accent"],
  [0x7b, "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL"],
];

/** Parses a bracket expression, after its `[`. */
export function parseBracket(scanner: Scanner): ByteSet {
  const members = new Uint8Array(256);
  const isNegated = scanner.skip("^");
  // First in the list, these two stand for themselves, and cannot start a range.
  if (scanner.sees("]") || scanner.sees("-")) members[scanner.take().charCodeAt(0)] = 1;
  while (!scanner.skip("]")) {
    if (scanner.sees("-]")) members[scanner.take().charCodeAt(0)] = 1;
    else addTerm(scanner, members);
  }
  return isNegated ? members.map((member) => 1 - member) : members;
}

function addTerm(scanner: Scanner, members: ByteSet): void {
  if (scanner.sees("-")) throw new InvalidPattern("a '-' in brackets must come first, last or inside a range");
  if (scanner.skip("[:")) {
    const name = scanner.takeUntil(":]");
    const ranges = CLASSES.get(name);
    if (!ranges) throw new InvalidPattern(`there is no character class '${toDisplay(name)}'`);
    for (let at = 0; at < ranges.length; at += 2) members.fill(1, ranges.charCodeAt(at), ranges.charCodeAt(at + 1) + 1);
  } else if (scanner.skip("[=")) {
    if (scanner.sees("-") || scanner.sees("]")) throw new InvalidPattern(`'[=${scanner.peek()}' names no character`);
    members[characterNamed(scanner.takeUntil("=]"))] = 1;
  } else {
    const first = signed(parseCharacter(scanner));
    const last = !scanner.sees("-]") && scanner.skip("-") ? signed(parseCharacter(scanner)) : first;
    if (first > last) throw new InvalidPattern("a range in brackets ends before it starts");
    for (let code = first; code <= last; code++) members[code & 0xff] = 1;
  }
}

function parseCharacter(scanner: Scanner): number {
  if (scanner.atEnd) throw new InvalidPattern("a '[' is never closed");
  return scanner.skip("[.") ? characterNamed(scanner.takeUntil(".]")) : scanner.take().charCodeAt(0);
}

function characterNamed(name: string): number {
  if (name.length === 1) return name.charCodeAt(0);
  for (const [firstCode, names] of CHARACTER_NAMES) {
    const index = names.split(" ").findIndex((aliases) => aliases.split("/").includes(name));
    if (index >= 0) return firstCode + index;
  }
  throw new InvalidPattern(`no character is named '${toDisplay(name)}'`);
}

/** In llvm-tblgen's ranges, the bytes from 0x80 come before ASCII. */
function signed(byte: number): number {
  return (byte << 24) >> 24;
}
