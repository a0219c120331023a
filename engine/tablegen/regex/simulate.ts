import type { ByteString } from "../../context/bytes.ts";
import { holds, type Program } from "./program.ts";

export type Verdict = boolean | "too-much-work";

/** Follows every path through the program at once, visiting each instruction at most once per byte of text. */
export function searchAllPaths(program: Program, text: ByteString, maxSteps: number): Verdict {
  const { instructions, limits } = program;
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
    const anchors = (offset === 0 ? limits.anchorsAtStart : 0) + (offset === text.length ? limits.anchorsAtEnd : 0);
    for (let left = anchors; left > 0 && atAnchor.length > 0; left--) follow(atAnchor.splice(0), offset);
    for (let left = limits.wordEdges; left > 0 && atWordEdge.length > 0; left--) follow(atWordEdge.splice(0), offset);
    if (visitedAt[end] === offset) return true;
    if (steps > maxSteps) return "too-much-work";
  }
  return false;
}
