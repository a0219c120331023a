import type { TableRecord } from "../records/record.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import { resolve } from "./resolve.ts";
import type { Environment, Resolver, Site } from "./resolver.ts";
import { HidingResolver } from "./wrappers.ts";

/** Distinct names with their values: template arguments, `NAME`, loop variables. */
export class Bindings {
  readonly mask: number;
  /** No value can mention another's name, so a lookup needs no state and all records can share one stamp. */
  readonly areIndependent: boolean;
  sharedStamp = 0;

  constructor(
    readonly names: readonly Name[],
    readonly values: readonly Value[],
  ) {
    let mask: number = Mark.Unstable;
    let valueMask = 0;
    for (let index = 0; index < names.length; index++) {
      mask |= names[index].mark;
      valueMask |= values[index].mask;
    }
    this.mask = mask;
    this.areIndependent = names.length < 2 || (mask & valueMask) === 0;
  }

  with(name: Name, value: Value): Bindings {
    const index = this.names.indexOf(name);
    if (index >= 0) return new Bindings(this.names, this.values.with(index, value));
    return new Bindings([...this.names, name], [...this.values, value]);
  }
}

const enum State {
  Untouched,
  InProgress,
  Done,
}

/** Substitutes a set of bindings at once. */
export class BindingResolver implements Resolver {
  readonly mask: number;
  readonly stamp: number;
  readonly keepsUnsetBits = false;
  /** Only for bindings that may mention each other, such as a default that uses an earlier argument. */
  private progress: { readonly states: State[]; readonly values: Value[]; active: number } | undefined = undefined;

  constructor(
    readonly env: Environment,
    readonly record: TableRecord | undefined,
    readonly bindings: Bindings,
    readonly final = false,
  ) {
    this.mask = final ? bindings.mask | Mark.Pending | Mark.AnonymousName : bindings.mask;
    const canShare = bindings.areIndependent && !final;
    this.stamp = canShare ? (bindings.sharedStamp ||= env.clock.newStamp()) : env.clock.newStamp();
  }

  lookUp(name: Name): Value | undefined {
    const { names, values, areIndependent } = this.bindings;
    let index = names.length - 1;
    while (index >= 0 && names[index] !== name) index--;
    if (index < 0) return undefined;
    return areIndependent || (values[index].mask & this.mask) === 0 ? values[index] : this.resolveBinding(index);
  }

  hiding(names: readonly Name[]): Resolver {
    for (const name of names) if (this.bindings.names.includes(name)) return new HidingResolver(this, names);
    return this;
  }

  private resolveBinding(index: number): Value | undefined {
    const { values } = this.bindings;
    const progress = (this.progress ??= {
      states: values.map(() => State.Untouched),
      values: values.slice(),
      active: 0,
    });
    const state = progress.states[index];
    if (state === State.Done) return progress.values[index];
    // A binding is unknown while it is being resolved, and the last one left is taken as it is.
    if (state === State.InProgress || progress.active === values.length - 1) {
      this.env.volatility++;
      return state === State.InProgress ? undefined : values[index];
    }
    progress.states[index] = State.InProgress;
    progress.active++;
    progress.values[index] = resolve(values[index], this);
    progress.active--;
    progress.states[index] = State.Done;
    return progress.values[index];
  }
}

/** One round of an operator that binds variables. */
export function evaluateRound(site: Site, names: readonly Name[], values: readonly Value[], body: Value): Value {
  site.env.countRound(site.record);
  const resolver = new BindingResolver(site.env, site.record, new Bindings(names, values));
  return site.env.observer === undefined ? resolve(body, resolver) : observeRound(resolver, body);
}

function observeRound(resolver: BindingResolver, body: Value): Value {
  const { names, values } = resolver.bindings;
  return resolver.env.observer?.round(names, values, body, () => resolve(body, resolver)) ?? body;
}
