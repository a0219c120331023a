import type { Form } from "../operators/operator.ts";
import type { TableRecord } from "../records/record.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import { NO_VALUES } from "../values/operand-lists.ts";
import type { Value } from "../values/value.ts";
import type { Environment } from "./environment.ts";
import { Pass, type Resolver, type Site } from "./pass.ts";
import { resolve } from "./resolve.ts";

const enum State {
  Untouched,
  InProgress,
  Done,
}

interface Progress {
  readonly states: State[];
  readonly values: Value[];
  active: number;
}

/** Substitutes distinct names at once: template arguments, `NAME`, loop variables. */
export class Bindings implements Resolver {
  private readonly mask: number;
  /** No value can mention another's name, so a lookup needs no state, and all passes can share one stamp. */
  private readonly areIndependent: boolean;
  private stamp = 0;
  /** For values that may mention each other, such as a default that uses an earlier argument. */
  private progress: Progress | undefined = undefined;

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
    const names = this.names.slice();
    const values = this.values.slice();
    names[index < 0 ? names.length : index] = name;
    values[index < 0 ? values.length : index] = value;
    return new Bindings(names, values);
  }

  newPass(env: Environment, record: TableRecord | undefined): Pass {
    if (!this.areIndependent && this.stamp !== 0) return new Bindings(this.names, this.values).newPass(env, record);
    return new Pass(env, record, this, this.mask, (this.stamp ||= env.clock.newStamp()), false, false);
  }

  /** For a value outside any record, whose lookups cannot wait. */
  newFinalPass(env: Environment): Pass {
    const mask = this.mask | Mark.Pending | Mark.AnonymousName;
    return new Pass(env, undefined, new Bindings(this.names, this.values), mask, env.clock.newStamp(), true, false);
  }

  lookUp(name: Name, pass: Pass): Value | undefined {
    const index = this.indexOf(name);
    if (index < 0) return undefined;
    const value = this.values[index];
    return this.areIndependent || (value.mask & pass.mask) === 0 ? value : this.resolveBinding(index, pass);
  }

  mayKnow(name: Name): boolean {
    return this.indexOf(name) >= 0;
  }

  private indexOf(name: Name): number {
    let index = this.names.length - 1;
    while (index >= 0 && this.names[index] !== name) index--;
    return index;
  }

  private resolveBinding(index: number, pass: Pass): Value | undefined {
    const { values } = this;
    const progress = (this.progress ??= {
      states: values.map(() => State.Untouched),
      values: values.slice(),
      active: 0,
    });
    const state = progress.states[index];
    if (state === State.Done) return progress.values[index];
    // A binding is unknown while it is being resolved, and the last one left is taken as it is.
    if (state === State.InProgress || progress.active === values.length - 1) {
      pass.env.volatility++;
      return state === State.InProgress ? undefined : values[index];
    }
    progress.states[index] = State.InProgress;
    progress.active++;
    progress.values[index] = resolve(values[index], pass);
    progress.active--;
    progress.states[index] = State.Done;
    return progress.values[index];
  }
}

export function noBindings(): Bindings {
  return new Bindings(NO_VALUES as readonly never[], NO_VALUES);
}

const NO_RESOLVER: Resolver = { lookUp: () => undefined, mayKnow: () => false };

/** For a fold outside any pass. It is a `Pass` all the same, so that operators see one shape. */
export function siteIn(env: Environment, record: TableRecord | undefined): Site {
  return new Pass(env, record, NO_RESOLVER, 0, 0, false, false);
}

/** One round of an operator that binds one variable or two. */
export function evaluateRound({ env, record }: Site, form: Form, body: Value, first: Value, last = first): Value {
  env.countRound(record);
  const { roundCache, volatility } = env;
  const known = roundCache === undefined ? -1 : roundCache.find(form, body, first, last);
  if (known >= 0) return env.values.byId(known);
  const names = form.variables;
  const values = names.length === 1 ? [first] : [first, last];
  const pass = new Bindings(names, values).newPass(env, record);
  const result = env.observer === undefined ? resolve(body, pass) : observeRound(pass, names, values, body);
  if (env.volatility === volatility) roundCache?.add(form, body, first, last, result);
  return result;
}

function observeRound(pass: Pass, names: readonly Name[], values: readonly Value[], body: Value): Value {
  return pass.env.observer?.round(names, values, body, () => resolve(body, pass)) ?? body;
}
