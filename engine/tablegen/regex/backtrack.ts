import type { ByteString } from "../../context/bytes.ts";
import { holds, type Program } from "./program.ts";
import type { Verdict } from "./simulate.ts";

const UNSET = -1;

/** Tries one path at a time, which back-references need. It can take exponential time, so `maxSteps` matters. */
export function searchWithBacktracking(program: Program, text: ByteString, maxSteps: number): Verdict {
  const { instructions } = program;
  const registers = new Int32Array(program.registerCount).fill(UNSET);
  // Pairs: an instruction and an offset to try later, or a complemented register and the value to put back in it.
  const trail: number[] = [];
  let steps = 0;

  const run = (at: number, offset: number): Verdict => {
    while (at < instructions.length) {
      if (++steps > maxSteps) return "too-much-work";
      const instruction = instructions[at++];
      switch (instruction.op) {
        case "byte":
          if (text.charCodeAt(offset++) !== instruction.byte) return false;
          break;
        case "set":
          if (offset >= text.length || !instruction.members[text.charCodeAt(offset++)]) return false;
          break;
        case "assert":
          if (!holds(instruction.assertion, text, offset)) return false;
          break;
        case "mark":
          trail.push(~instruction.register, registers[instruction.register]);
          registers[instruction.register] = offset;
          break;
        case "jump":
          at = instruction.target;
          break;
        case "fork":
          trail.push(instruction.target, offset);
          break;
        case "loop":
          if (registers[instruction.register] !== offset) trail.push(instruction.target, offset);
          break;
        case "same-text": {
          const end = registers[instruction.register + 1];
          if (end === UNSET) return false;
          const earlier = text.slice(registers[instruction.register], end);
          steps += earlier.length >> 4;
          if (!text.startsWith(earlier, offset)) return false;
          offset += earlier.length;
          at = instruction.target;
        }
      }
    }
    return true;
  };

  for (let start = 0; start <= text.length; start++) {
    trail.push(0, start);
    while (trail.length > 0) {
      const value = trail.pop()!;
      const key = trail.pop()!;
      if (key < 0) {
        registers[~key] = value;
      } else {
        const verdict = run(key, value);
        if (verdict !== false) return verdict;
      }
    }
  }
  return false;
}
