import type { ByteString } from "../../context/bytes.ts";
import { holds, type Program } from "./program.ts";

export type Verdict = boolean | "too-much-work";

/** Follows every path through the program at once, visiting each instruction at most once per byte of text. */
export function searchAllPaths(program: Program, text: ByteString, maxSteps: number): Verdict {
  const { instructions } = program;
  const end = instructions.length;
  const visitedAt = new Int32Array(end + 1).fill(-1);
  const pending: number[] = [];
  let afterByte: number[] = [];
  let atAnchor: number[] = [];
  let atWordEdge: number[] = [];
  let steps = 0;

  const follow = (starts: readonly number[], offset: number): void => {
    for (const start of starts) pending.push(start);
    const byte = offset < text.length ? text.charCodeAt(offset) : -1;
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      if (visitedAt[at] === offset) continue;
      visitedAt[at] = offset;
      steps++;
      if (at === end) continue;
      const instruction = instructions[at];
      switch (instruction.op) {
        case "byte":
          if (instruction.byte === byte) afterByte.push(at + 1);
          break;
        case "set":
          if (byte >= 0 && instruction.members[byte]) afterByte.push(at + 1);
          break;
        case "assert":
          if (!holds(instruction.assertion, text, offset)) break;
          (instruction.assertion.startsWith("text") ? atAnchor : atWordEdge).push(at + 1);
          break;
        case "jump":
          pending.push(instruction.target);
          break;
        case "fork":
        case "loop":
          pending.push(instruction.target, at + 1);
          break;
        case "mark":
        case "same-text":
          pending.push(at + 1);
      }
    }
  };

  for (let offset = 0; offset <= text.length; offset++) {
    const starts = afterByte;
    starts.push(0);
    afterByte = [];
    atAnchor = [];
    atWordEdge = [];
    follow(starts, offset);
    // Between two bytes, llvm-tblgen passes as many anchors as are written, then one word edge, then no more of
    // either. So `a$[[:>:]]` matches "a", and `a[[:>:]]$` does not.
    for (let round = 0; round < program.anchorCount && atAnchor.length > 0; round++) follow(atAnchor.splice(0), offset);
    if (atWordEdge.length > 0) follow(atWordEdge.splice(0), offset);
    if (visitedAt[end] === offset) return true;
    if (steps > maxSteps) return "too-much-work";
  }
  return false;
}
