import type { TableRecord } from "../records/record.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import { mentionsNames } from "./resolve.ts";
import type { Environment, Resolver } from "./resolver.ts";

/** Hides the variables that `!foreach`, `!filter`, `!foldl` and `!sort` bind. */
export class HidingResolver implements Resolver {
  readonly env: Environment;
  readonly record: TableRecord | undefined;
  readonly final: boolean;
  readonly mask: number;
  readonly stamp: number;
  readonly keepsUnsetBits = false;

  constructor(
    private readonly outer: Resolver,
    private readonly hidden: readonly Name[],
  ) {
    this.env = outer.env;
    this.record = outer.record;
    this.final = outer.final;
    this.mask = outer.mask;
    this.stamp = outer.env.clock.newStamp();
  }

  lookUp(name: Name): Value | undefined {
    return this.hidden.includes(name) ? undefined : this.outer.lookUp(name);
  }

  hiding(names: readonly Name[]): Resolver {
    return new HidingResolver(this, names);
  }
}

/** Resolves the arguments of `Class<args>`, and notices whether any name in them stays unknown. */
export class TrackingResolver implements Resolver {
  readonly record: TableRecord | undefined;
  readonly final = false;
  mask: number = Mark.Names | Mark.Unstable;
  readonly stamp: number;
  readonly keepsUnsetBits = false;
  foundUnknown = false;

  constructor(
    readonly env: Environment,
    readonly outer: Resolver | undefined,
  ) {
    this.record = outer?.record;
    this.stamp = env.clock.newStamp();
  }

  lookUp(name: Name): Value | undefined {
    const value = this.outer?.lookUp(name);
    if (!this.foundUnknown && (value === undefined || mentionsNames(value, this))) {
      this.foundUnknown = true;
      // From here on, only what the outer resolver can change matters.
      this.mask = this.outer?.mask ?? Mark.Unstable;
    }
    return value;
  }

  hiding(names: readonly Name[]): Resolver {
    return new HidingResolver(this, names);
  }
}
