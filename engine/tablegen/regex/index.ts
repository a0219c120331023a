import type { ByteString } from "../../context/bytes.ts";
import { searchWithBacktracking } from "./backtrack.ts";
import { parsePattern } from "./parse.ts";
import { buildProgram } from "./program.ts";
import { requiredText } from "./required-text.ts";
import { InvalidPattern } from "./scanner.ts";
import { searchAllPaths, type Verdict } from "./simulate.ts";

export interface PosixRegex {
  /** A text without this cannot match, and looking for it is far quicker than `test`. */
  readonly required: ByteString;
  /** Whether the pattern matches anywhere in `text`. */
  test(text: ByteString, maxSteps: number): Verdict;
}

export type CompiledRegex =
  { readonly kind: "regex"; readonly regex: PosixRegex } | { readonly kind: "invalid"; readonly reason: string };

/** Compiles a POSIX extended expression over bytes, in the dialect of `!match` and `!instances`. */
export function compileRegex(pattern: ByteString): CompiledRegex {
  try {
    const parsed = parsePattern(pattern);
    const program = buildProgram(parsed);
    const test = (text: ByteString, maxSteps: number): Verdict => {
      if (!program) return "too-much-work";
      // Linear time. For a back-reference it tries the group's pattern again, so a match then needs confirming.
      const verdict = searchAllPaths(program, text, maxSteps);
      return verdict === true && program.hasBackReferences ? searchWithBacktracking(program, text, maxSteps) : verdict;
    };
    return { kind: "regex", regex: { required: requiredText(parsed), test } };
  } catch (error) {
    if (error instanceof InvalidPattern) return { kind: "invalid", reason: error.message };
    throw error;
  }
}
