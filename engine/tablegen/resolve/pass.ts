import type { TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import type { Environment } from "./environment.ts";

/** Gives names their values. */
export interface Resolver {
  /** Undefined for a name that it does not know. */
  lookUp(name: Name, pass: Pass): Value | undefined;
  /** False only if it is sure to do nothing with the name. */
  mayKnow(name: Name): boolean;
}

/** Where an operator is folded. */
export interface Site {
  readonly env: Environment;
  readonly record: TableRecord | undefined;
  /** In a record's final pass, a lookup must give an answer. Before it, one may wait. */
  readonly final: boolean;
}

/** One walk over values with a resolver. It is one class for all resolvers, so that V8 sees one shape. */
export class Pass implements Site {
  constructor(
    readonly env: Environment,
    readonly record: TableRecord | undefined,
    readonly resolver: Resolver,
    /** The marks of the values that it may change. */
    public mask: number,
    /** Passes with one stamp give the same results, which are remembered on the values. */
    readonly stamp: number,
    readonly final: boolean,
    /** Leaves a bit as a reference where resolving it gives `?`. */
    readonly keepsUnsetBits: boolean,
  ) {}

  lookUp(name: Name): Value | undefined {
    return this.resolver.lookUp(name, this);
  }

  /** The pass for the body of an operator that binds these names. */
  hiding(names: readonly Name[]): Pass {
    for (let index = 0; index < names.length; index++) {
      if (!this.resolver.mayKnow(names[index])) continue;
      const { env, record, mask, final } = this;
      return new Pass(env, record, new HidingResolver(this, names), mask, env.clock.newStamp(), final, false);
    }
    return this;
  }
}

/** Hides the variables that `!foreach`, `!filter`, `!foldl` and `!sort` bind. */
class HidingResolver implements Resolver {
  constructor(
    private readonly outer: Pass,
    private readonly hidden: readonly Name[],
  ) {}

  lookUp(name: Name): Value | undefined {
    return this.hidden.includes(name) ? undefined : this.outer.lookUp(name);
  }

  mayKnow(name: Name): boolean {
    return !this.hidden.includes(name) && this.outer.resolver.mayKnow(name);
  }
}
