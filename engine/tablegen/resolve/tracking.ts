import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import type { Environment } from "./environment.ts";
import { Pass, type Resolver } from "./pass.ts";
import { resolve } from "./resolve.ts";

/** Resolves the arguments of `Class<args>`, and notices whether any name in them stays unknown. */
export class TrackingResolver implements Resolver {
  foundUnknown = false;

  constructor(private readonly outer: Pass | undefined) {}

  /** Never a final one: a lookup in an argument waits for the instance's own final pass. */
  newPass(env: Environment): Pass {
    return new Pass(env, this.outer?.record, this, Mark.Names | Mark.Unstable, env.clock.newStamp(), false, false);
  }

  lookUp(name: Name, pass: Pass): Value | undefined {
    const value = this.outer?.lookUp(name);
    if (!this.foundUnknown && (value === undefined || mentionsNames(value, pass.env))) {
      this.foundUnknown = true;
      // From here on, only what the outer pass can change matters.
      pass.mask = this.outer?.mask ?? Mark.Unstable;
    }
    return value;
  }

  mayKnow(): boolean {
    return true;
  }
}

/** Whether a pass over the value would meet a name. It would not meet `x` in `!and(0, x)`. */
export function mentionsNames(value: Value, env: Environment): boolean {
  if ((value.mask & Mark.Unstable) === 0) return (value.mask & Mark.Names) !== 0;
  const tracker = new TrackingResolver(undefined);
  resolve(value, tracker.newPass(env));
  return tracker.foundUnknown;
}
