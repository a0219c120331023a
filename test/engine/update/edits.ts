import { mutated } from "../tablegen/mutate.ts";
import type { Random } from "../tablegen/random.ts";
import type { Texts } from "./edited-load.ts";

/** The files after one more edit, which may break them, or be an undo that mends them. */
export function edited(history: readonly Texts[], random: Random, newLine: (lines: string[]) => string): Texts {
  const files = history.at(-1);
  if (random.chance(20)) return random.pick(history);
  const path = random.chance(75) ? "main.td" : random.pick(Object.keys(files));
  const lines = files[path].split("\n");
  const anywhere = () => random.below(lines.length);
  const others: Texts = {};
  random.oneOf<unknown>(
    () => lines.splice(anywhere(), 0, "// a comment"),
    // Longer than a block of positions, so that all later files move.
    () => lines.splice(anywhere(), 0, `// ${"long ".repeat(1000)}`),
    () => lines.splice(anywhere(), 0, newLine(lines)),
    () => lines.splice(anywhere(), 0, newLine(lines)),
    () => lines.splice(anywhere(), 1, newLine(lines)),
    () => lines.splice(anywhere(), 1),
    () => lines.splice(anywhere(), 0, ...lines.splice(anywhere(), random.between(1, 3))),
    () => lines.splice(0, lines.length, mutated(files[path], random)),
    () => {
      const at = anywhere();
      lines[at] = lines[at].replace(/\b\d+\b/, (digits) => `${Number(digits) ^ 1}`);
    },
    () => {
      const included = `part${history.length}.td`;
      others[included] = `${lines.splice(anywhere(), random.between(1, 4), `include "${included}"`).join("\n")}\n`;
    },
  );
  return { ...files, ...others, [path]: lines.join("\n") };
}
