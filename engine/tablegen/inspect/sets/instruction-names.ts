import type { ByteString } from "../../../context/bytes.ts";
import { nameOf } from "../../print/values.ts";
import type { TableRecord } from "../../records/record.ts";
import { compileRegex } from "../../regex/index.ts";
import { parsePattern } from "../../regex/parse.ts";
import { InvalidSet } from "./member.ts";
import { startsOf } from "./pattern-starts.ts";

/** Finds what an `instregex` matches. A target has thousands of them, so each looks only at the names that start right. */
export class InstructionNames {
  private readonly sorted: readonly { readonly name: ByteString; readonly def: TableRecord }[];

  constructor(
    instructions: readonly TableRecord[],
    private readonly maxSteps: number,
  ) {
    this.sorted = instructions
      .map((def) => ({ name: nameOf(def), def }))
      .sort((left, right) => (left.name < right.name ? -1 : 1));
  }

  /** In the order of their names. */
  matching(written: ByteString): TableRecord[] {
    // As in the backend, a `^` that is written binds only the first alternative.
    const pattern = written === "" || written.startsWith("^") ? written || "^" : `^(${written})`;
    const compiled = compileRegex(pattern);
    if (compiled.kind === "invalid") throw new InvalidSet(`"${written}" is no regular expression: ${compiled.reason}`);
    const found = new Set<number>();
    for (const { text, needs } of startsOf(parsePattern(pattern))) {
      for (let at = this.firstFrom(text); this.sorted[at]?.name.startsWith(text); at++) {
        const { name } = this.sorted[at];
        if (needs === "end" && name !== text) break;
        const verdict = needs !== "more" || found.has(at) || compiled.regex.test(name, this.maxSteps);
        if (verdict === "too-much-work") throw new InvalidSet(`"${written}" takes too many steps to match`);
        if (verdict) found.add(at);
      }
    }
    return [...found].sort((left, right) => left - right).map((at) => this.sorted[at].def);
  }

  private firstFrom(text: ByteString): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.sorted[middle].name < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
