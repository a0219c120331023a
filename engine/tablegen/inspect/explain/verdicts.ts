import type { TableGenContext } from "../../context.ts";
import type { HistoryEvent, Write } from "../../history/events.ts";
import { writingEventsOf } from "../../history/lets.ts";
import { routeThrough, type Outcome, type ParentEvent } from "../../history/writes.ts";
import { printValue } from "../../print/values.ts";
import { fit } from "../../records/edits.ts";
import type { TableRecord } from "../../records/record.ts";
import { Carrier } from "../../replay/carry.ts";
import type { Name } from "../../values/names.ts";
import type { Type } from "../../values/types.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";

/** Lets that would give the same bits of one field the same value, by the time that they reach a def. */
interface Claim {
  readonly writes: Write[];
  readonly value: Value;
  readonly type: Type;
  /** The def's own event that brings them, as an index into `writingEventsOf`. */
  readonly arrival: number;
  readonly isInherited: boolean;
}

/** Finds the losing lets that would have given some def another value than the one that it has. */
export class Verdicts {
  private readonly carrier: Carrier;
  private readonly differing = new Set<Write>();

  constructor(context: TableGenContext) {
    this.carrier = new Carrier(context);
  }

  differs(write: Write): boolean {
    return this.differing.has(write);
  }

  /** For defs that have the same writes of a field, given their outcomes in the first. */
  compare(defs: readonly TableRecord[], field: Name, outcomes: ReadonlyMap<Write, Outcome>): void {
    const claims = new Set(this.claimsOf(defs[0], field, outcomes));
    for (const def of defs) {
      if (claims.size === 0) return;
      const events = writingEventsOf(def, field);
      for (const claim of claims) {
        if (this.carrier.visit(() => this.holds(claim, def, events[claim.arrival]))) continue;
        for (const write of claim.writes) this.differing.add(write);
        claims.delete(claim);
      }
    }
  }

  private claimsOf(def: TableRecord, field: Name, outcomes: ReadonlyMap<Write, Outcome>): Iterable<Claim> {
    const { carrier } = this;
    const claims = new Map<string, Claim>();
    const indexes = new Map<HistoryEvent, number>(writingEventsOf(def, field).map((event, index) => [event, index]));
    for (const [write, { event, route }] of outcomes) {
      if (this.differing.has(write)) continue;
      carrier.visit(() => {
        const { bits, mode, expression } = write;
        const type = bits ? carrier.types.bits(bits.length) : def.layout.field(def.layout.slotOf(field)).type;
        const written = mode === "set" ? fit(carrier, expression.value, type) : undefined;
        if (written === undefined) return void this.differing.add(write);
        const value = route ? carrier.toOwnParent(written, route) : written;
        const arrival = isConcrete(value) ? 0 : (indexes.get(route?.first ?? event) as number);
        const key = `${bits} ${value.id} ${arrival}`;
        if (!claims.get(key)?.writes.push(write))
          claims.set(key, { writes: [write], value, type, arrival, isInherited: route !== undefined });
      });
    }
    return claims.values();
  }

  /** Whether the def's field is what the lets would have made it. */
  private holds(claim: Claim, def: TableRecord, event: HistoryEvent): boolean {
    const [{ field, bits }] = claim.writes;
    const stored = def.values[def.layout.slotOf(field)];
    const route = claim.isInherited ? routeThrough(event as ParentEvent, undefined) : undefined;
    const value = fit(this.carrier, this.carrier.carry(def, [claim.value], event, route)[0], claim.type);
    if (bits) return bits.every((bit, index) => value?.operands[index] === stored.operands[bit]);
    // Equal lists can differ in the type that was inferred for their items.
    return value === stored || (value !== undefined && printsSame(value, stored));
  }
}

function printsSame(left: Value, right: Value): boolean {
  return left.kind === Kind.List && right.kind === Kind.List && printValue(left) === printValue(right);
}
