import type { Group, Pattern, Term } from "./parse.ts";

/**
 * How many assertions in a row can hold between two bytes. POSIX sets no limit, but llvm-tblgen does, so that
 * `(^){2}a` matches nothing. It also passes no anchor after a word edge: `a$[[:>:]]` matches "a", `a[[:>:]]$` does not.
 */
export interface AssertionLimits {
  readonly anchorsAtStart: number;
  readonly anchorsAtEnd: number;
  readonly wordEdges: number;
}

/** Patterns that weigh more have no limits. */
const LIGHT_PATTERN = 62;

export function assertionLimits({ whole, caretCount, dollarCount }: Pattern): AssertionLimits {
  return weightOfChoices(whole) <= LIGHT_PATTERN
    ? { anchorsAtStart: caretCount, anchorsAtEnd: dollarCount, wordEdges: 1 }
    : { anchorsAtStart: Infinity, anchorsAtEnd: Infinity, wordEdges: Infinity };
}

function weightOfChoices({ choices }: Group): number {
  return choices.flat().reduce((sum, term) => sum + weightOf(term), choices.length > 1 ? 2 * choices.length : 0);
}

function weightOf(term: Term): number {
  switch (term.kind) {
    case "group":
      return 2 + weightOfChoices(term);
    case "back-reference":
      return 2 + weightOfChoices(term.group);
    case "repeat":
      if (term.isStar) return weightOf(term.term) + 4;
      return term.max === Infinity
        ? Math.max(term.min, 1) * weightOf(term.term) + (term.min === 0 ? 6 : 2)
        : term.max * weightOf(term.term) + 4 * (term.max - term.min);
    default:
      return 1;
  }
}
