import type { TableRecord } from "../records/record.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import { Kind, type Value } from "../values/value.ts";
import { resolve } from "./resolve.ts";
import type { Environment, Resolver } from "./resolver.ts";
import { HidingResolver } from "./wrappers.ts";

const IN_PROGRESS = Symbol("in progress");

/** A record's final pass: resolves its fields against each other. */
export class FieldResolver implements Resolver {
  readonly final = true;
  readonly mask: number = Mark.PlainNames | Mark.AnonymousName | Mark.Pending | Mark.Unstable;
  readonly stamp: number;
  readonly keepsUnsetBits = true;
  private seen: Map<Name, Value | typeof IN_PROGRESS> | undefined = undefined;
  private readonly oldName: Value;

  /** @param newName Replaces an anonymous name that another record has taken. */
  constructor(
    readonly env: Environment,
    readonly record: TableRecord,
    private readonly newName: Value | undefined,
  ) {
    this.stamp = env.clock.newStamp();
    this.oldName = record.name;
  }

  lookUp(name: Name): Value | undefined {
    const known = this.seen?.get(name);
    if (known === IN_PROGRESS) {
      this.env.volatility++;
      this.env.observer?.obstacle({ kind: "cycle", name });
      return undefined;
    }
    if (known !== undefined) return known;
    const slot = this.record.layout.slotOf(name);
    if (slot < 0) return name === this.oldName.data ? this.newName && resolve(this.newName, this) : undefined;
    const value = this.record.values[slot];
    if (value.kind === Kind.Unset) {
      this.env.observer?.obstacle({ kind: "unset-field", name });
      return undefined;
    }
    // Its own turn in the pass will not change it either, so there is nothing to remember.
    if ((value.mask & this.mask) === 0) return value;
    const seen = (this.seen ??= new Map());
    seen.set(name, IN_PROGRESS);
    const result = resolve(value, this);
    seen.set(name, result);
    return result;
  }

  hiding(names: readonly Name[]): Resolver {
    return new HidingResolver(this, names);
  }
}
