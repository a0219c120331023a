import type { TableRecord } from "../records/record.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import { Kind, type Value } from "../values/value.ts";
import type { Environment } from "./environment.ts";
import { Pass, type Resolver } from "./pass.ts";
import { resolve } from "./resolve.ts";

/** @param newName Replaces an anonymous name that another record has taken. */
export function finalPass(env: Environment, record: TableRecord, newName: Value | undefined): Pass {
  const mask = Mark.PlainNames | Mark.AnonymousName | Mark.Pending | Mark.Unstable;
  return new Pass(env, record, new FieldResolver(record, record.name, newName), mask, env.clock.newStamp(), true, true);
}

/** Resolves a record's fields against each other. */
class FieldResolver implements Resolver {
  /** The slots that were resolved out of turn, with their results: none while one is in progress. There are few. */
  private slots: number[] | undefined = undefined;
  private results: (Value | undefined)[] | undefined = undefined;

  constructor(
    private readonly record: TableRecord,
    private readonly oldName: Value,
    private readonly newName: Value | undefined,
  ) {}

  lookUp(name: Name, pass: Pass): Value | undefined {
    const slot = this.record.layout.slotOf(name);
    if (slot < 0) return name === this.oldName.data ? this.newName : undefined;
    const seen = this.slots === undefined ? -1 : this.slots.indexOf(slot);
    if (seen >= 0) return this.results?.[seen] ?? stopCycle(name, pass.env);
    const value = this.record.values[slot];
    if (value.kind === Kind.Unset) return void pass.env.observer?.obstacle({ kind: "unset-field", name });
    // Its own turn in the pass will not change it either, so there is nothing to remember.
    if ((value.mask & pass.mask) === 0) return value;
    const index = (this.slots ??= []).push(slot) - 1;
    const results = (this.results ??= []);
    results.push(undefined);
    return (results[index] = resolve(value, pass));
  }

  /** The body of an operator does not keep unset bits, so it always needs a pass of its own. */
  mayKnow(): boolean {
    return true;
  }
}

function stopCycle(name: Name, env: Environment): undefined {
  env.volatility++;
  env.observer?.obstacle({ kind: "cycle", name });
  return undefined;
}
