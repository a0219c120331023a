import type { ByteString } from "../../context/bytes.ts";
import type { ByteSet } from "./bracket.ts";
import type { Assertion, Group, Pattern, Term } from "./parse.ts";
import { assertionLimits, type AssertionLimits } from "./quirks.ts";

/** Unless it says otherwise, an instruction goes on to the next. Running off the end is a match. */
export type Instruction =
  | { readonly op: "byte"; readonly byte: number }
  | { readonly op: "set"; readonly members: ByteSet }
  | { readonly op: "assert"; readonly assertion: Assertion }
  /** Notes the offset in the text. */
  | { readonly op: "mark"; readonly register: number }
  | Branch;

type Branch =
  /** `fork` goes both on and to the target. */
  | { readonly op: "jump" | "fork"; target: number }
  /** Forks back, unless the round that started at the register's offset took no text. */
  | { readonly op: "loop"; target: number; readonly register: number }
  /** Takes the text between the register's offset and the next register's. A copy of the group fills the gap. */
  | { readonly op: "same-text"; target: number; readonly register: number };

export interface Program {
  readonly instructions: readonly Instruction[];
  readonly registerCount: number;
  readonly limits: AssertionLimits;
  readonly hasBackReferences: boolean;
}

/** Bounds are written out, so nested ones multiply. */
const MAX_INSTRUCTIONS = 1_000_000;

/** Nothing, if the program would be too large to run. */
export function buildProgram(pattern: Pattern): Program | undefined {
  const builder = new ProgramBuilder();
  builder.term(pattern.whole);
  const { instructions, registerCount } = builder;
  if (instructions.length > MAX_INSTRUCTIONS) return undefined;
  const hasBackReferences = instructions.some(({ op }) => op === "same-text");
  return { instructions, registerCount, limits: assertionLimits(pattern), hasBackReferences };
}

class ProgramBuilder {
  readonly instructions: Instruction[] = [];
  registerCount = 0;
  private readonly groupRegisters = new Map<Group, number>();

  term(term: Term): void {
    if (this.instructions.length > MAX_INSTRUCTIONS) return;
    switch (term.kind) {
      case "byte":
        this.instructions.push({ op: "byte", byte: term.byte });
        break;
      case "set":
        this.instructions.push({ op: "set", members: term.members });
        break;
      case "assertion":
        this.instructions.push({ op: "assert", assertion: term.assertion });
        break;
      case "group":
        this.instructions.push({ op: "mark", register: this.registerOf(term) });
        this.choices(term);
        this.instructions.push({ op: "mark", register: this.registerOf(term) + 1 });
        break;
      case "back-reference":
        this.over({ op: "same-text", target: 0, register: this.registerOf(term.group) }, () =>
          this.choices(term.group),
        );
        break;
      case "repeat":
        this.repeat(term.term, term.min, term.max);
    }
  }

  private choices({ choices }: Group): void {
    const exits = choices.slice(0, -1).map((terms) => {
      const exit: Branch = { op: "jump", target: 0 };
      this.over({ op: "fork", target: 0 }, () => {
        for (const term of terms) this.term(term);
        this.instructions.push(exit);
      });
      return exit;
    });
    for (const term of choices[choices.length - 1]) this.term(term);
    for (const exit of exits) exit.target = this.instructions.length;
  }

  private repeat(term: Term, min: number, max: number): void {
    if (max !== Infinity) {
      for (let round = 0; round < min; round++) this.term(term);
      for (let round = min; round < max; round++) this.over({ op: "fork", target: 0 }, () => this.term(term));
    } else if (min === 0) {
      this.over({ op: "fork", target: 0 }, () => this.repeat(term, 1, Infinity));
    } else {
      for (let round = 1; round < min; round++) this.term(term);
      const register = this.registerCount++;
      const target = this.instructions.push({ op: "mark", register }) - 1;
      this.term(term);
      this.instructions.push({ op: "loop", target, register });
    }
  }

  /** Adds a branch whose target is just past what `build` adds. */
  private over(branch: Branch, build: () => void): void {
    this.instructions.push(branch);
    build();
    branch.target = this.instructions.length;
  }

  private registerOf(group: Group): number {
    let register = this.groupRegisters.get(group);
    if (register === undefined) {
      this.groupRegisters.set(group, (register = this.registerCount));
      this.registerCount += 2;
    }
    return register;
  }
}

export function holds(assertion: Assertion, text: ByteString, offset: number): boolean {
  switch (assertion) {
    case "text-start":
      return offset === 0;
    case "text-end":
      return offset === text.length;
    case "word-start":
      return !isWordAt(text, offset - 1) && isWordAt(text, offset);
    case "word-end":
      return isWordAt(text, offset - 1) && !isWordAt(text, offset);
  }
}

function isWordAt(text: ByteString, offset: number): boolean {
  return /\w/.test(text.charAt(offset));
}
