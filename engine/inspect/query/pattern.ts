import { createContext, Script } from "node:vm";
import type { Database, Work } from "../database.ts";
import { inSteps } from "./steps.ts";
import { QueryTooCostly, type Operand } from "./syntax.ts";

const BATCH = 16_384;
const BATCH_MILLISECONDS = 1_500;

/** Which of the texts a user's regular expression matches. One that backtracks without end is a `QueryError`. */
export function* matchPattern(database: Database, pattern: Operand, texts: readonly string[]): Work<Uint8Array> {
  const expression = new RegExp(pattern.text, pattern.ignoresCase ? "i" : "");
  const matches = new Uint8Array(texts.length);
  yield* inSteps(Math.ceil(texts.length / BATCH), 1, (batch) => {
    const end = Math.min(texts.length, (batch + 1) * BATCH);
    const finished = database.index(timeLimiter)(() => {
      for (let index = batch * BATCH; index < end; index++) if (expression.test(texts[index])) matches[index] = 1;
    });
    if (finished) return;
    throw new QueryTooCostly("syntax", "this regular expression takes too long; avoid repeats of repeats", pattern);
  });
  return matches;
}

/** Only a script's timeout can interrupt a running match. The script is fixed: it calls our own function. */
function timeLimiter(): (run: () => void) => boolean {
  const script = new Script("run()");
  const context = createContext({});
  return (run) => {
    context.run = run;
    try {
      script.runInContext(context, { timeout: BATCH_MILLISECONDS });
      return true;
    } catch (error) {
      if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
      throw error;
    } finally {
      context.run = undefined;
    }
  };
}
