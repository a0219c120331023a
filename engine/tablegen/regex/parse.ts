import type { ByteString } from "../../context/bytes.ts";
import { parseBracket, type ByteSet } from "./bracket.ts";
import { InvalidPattern, Scanner } from "./scanner.ts";

export type Assertion = "text-start" | "text-end" | "word-start" | "word-end";

export interface Group {
  readonly kind: "group";
  readonly number: number;
  readonly choices: readonly (readonly Term[])[];
}

export type Term =
  | Group
  | { readonly kind: "byte"; readonly byte: number }
  | { readonly kind: "set"; readonly members: ByteSet }
  | { readonly kind: "assertion"; readonly assertion: Assertion }
  | { readonly kind: "back-reference"; readonly group: Group }
  | {
      readonly kind: "repeat";
      readonly term: Term;
      readonly min: number;
      readonly max: number;
      readonly isStar: boolean;
    };

export interface Pattern {
  /** Group 0. */
  readonly whole: Group;
  readonly caretCount: number;
  readonly dollarCount: number;
}

const MAX_BOUND = 255;
const MAX_NESTING = 500;

export function parsePattern(pattern: ByteString): Pattern {
  return new PatternParser(pattern).parse();
}

class PatternParser {
  private readonly scanner: Scanner;
  private readonly closedGroups = new Map<number, Group>();
  private readonly anyByte: ByteSet = new Uint8Array(256).fill(1);
  private groupCount = 0;
  private caretCount = 0;
  private dollarCount = 0;

  constructor(pattern: ByteString) {
    this.scanner = new Scanner(pattern);
  }

  parse(): Pattern {
    if (this.scanner.atEnd) throw new InvalidPattern("it is empty");
    const choices = this.choices(0);
    return { whole: { kind: "group", number: 0, choices }, caretCount: this.caretCount, dollarCount: this.dollarCount };
  }

  private choices(depth: number): Term[][] {
    const { scanner } = this;
    const choices: Term[][] = [];
    do {
      const terms: Term[] = [];
      while (!scanner.atEnd && !scanner.sees("|") && !(depth > 0 && scanner.sees(")"))) {
        const term = this.repeatedTerm(depth);
        if (term.kind !== "repeat" || term.max > 0) terms.push(term);
      }
      if (terms.length === 0) throw new InvalidPattern("an alternative is empty");
      choices.push(terms);
    } while (scanner.skip("|"));
    return choices;
  }

  private repeatedTerm(depth: number): Term {
    const term = this.term(depth);
    if (!this.seesRepetition()) return term;
    if (term.kind === "assertion" && term.assertion === "text-start")
      throw new InvalidPattern("'^' cannot be repeated");
    const isStar = this.scanner.sees("*");
    const [min, max] = this.repetition();
    if (this.seesRepetition()) {
      throw new InvalidPattern("one repetition follows another; POSIX has no lazy or possessive quantifiers");
    }
    return { kind: "repeat", term, min, max, isStar };
  }

  private term(depth: number): Term {
    const { scanner } = this;
    if (this.seesRepetition()) throw new InvalidPattern(`'${scanner.peek()}' has nothing to repeat`);
    if (scanner.skip("[[:<:]]")) return { kind: "assertion", assertion: "word-start" };
    if (scanner.skip("[[:>:]]")) return { kind: "assertion", assertion: "word-end" };
    const character = scanner.take();
    switch (character) {
      case "(":
        return this.group(depth + 1);
      case ")":
        throw new InvalidPattern("a ')' has no '('");
      case "^":
        this.caretCount++;
        return { kind: "assertion", assertion: "text-start" };
      case "$":
        this.dollarCount++;
        return { kind: "assertion", assertion: "text-end" };
      case ".":
        return { kind: "set", members: this.anyByte };
      case "[":
        return { kind: "set", members: parseBracket(scanner) };
      case "\\":
        return this.escape();
      default:
        return { kind: "byte", byte: character.charCodeAt(0) };
    }
  }

  private group(depth: number): Group {
    if (depth > MAX_NESTING) throw new InvalidPattern(`its groups nest more than ${MAX_NESTING} deep`);
    const number = ++this.groupCount;
    const choices = this.scanner.atEnd || this.scanner.sees(")") ? [[]] : this.choices(depth);
    if (!this.scanner.skip(")")) throw new InvalidPattern("a '(' is never closed");
    const group: Group = { kind: "group", number, choices };
    this.closedGroups.set(number, group);
    return group;
  }

  private escape(): Term {
    if (this.scanner.atEnd) throw new InvalidPattern("it ends in a backslash");
    const character = this.scanner.take();
    if (!isDigit(character) || character === "0") return { kind: "byte", byte: character.charCodeAt(0) };
    const group = this.closedGroups.get(Number(character));
    if (!group) throw new InvalidPattern(`'\\${character}' refers to no group that ends before it`);
    return { kind: "back-reference", group };
  }

  private seesRepetition(): boolean {
    const next = this.scanner.peek();
    return next === "*" || next === "+" || next === "?" || (next === "{" && isDigit(this.scanner.peek(1)));
  }

  private repetition(): [min: number, max: number] {
    const operator = this.scanner.take();
    if (operator !== "{") return [operator === "+" ? 1 : 0, operator === "?" ? 1 : Infinity];
    const bounds = /^(\d+)(?:,(\d*))?$/.exec(this.scanner.takeUntil("}"));
    if (!bounds) throw new InvalidPattern("a bound must be {n}, {n,} or {n,m}");
    const [, low, high = low] = bounds;
    if (Math.max(Number(low), Number(high)) > MAX_BOUND) throw new InvalidPattern(`a bound is above ${MAX_BOUND}`);
    if (high === "") return [Number(low), Infinity];
    if (Number(low) > Number(high)) throw new InvalidPattern("a bound's minimum is above its maximum");
    return [Number(low), Number(high)];
  }
}

function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}
