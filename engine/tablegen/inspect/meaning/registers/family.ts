import type { Database, Work } from "../../../../inspect/database.ts";
import { append } from "../../../../inspect/query/caches.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Records } from "../../records.ts";
import { Tuple, type Member } from "../../sets/member.ts";
import { recordsOf, setsOf } from "../records.ts";

/** How one register is a part of another. */
export interface Containment {
  /** The registers between the two, outermost first. */
  readonly route: readonly Member[];
  /** The `SubRegIndex` of each step down. None if the backend infers the part, from having all of its own parts. */
  readonly indices: readonly TableRecord[];
}

/** Which registers are parts of which, tuples included. */
export class RegisterFamily {
  private readonly wholes = new Map<Member, Member[]>();
  /** Those that consist of nothing but their several parts, by their first part. */
  private readonly covered = new Map<Member, Member[]>();
  private readonly parts = new Map<Member, readonly Member[]>();

  constructor(
    private readonly records: Records,
    readonly registers: readonly Member[],
  ) {
    for (const register of registers) {
      const parts = register instanceof Tuple ? register.parts : records.list(register, "SubRegs");
      this.parts.set(register, parts);
      for (const part of parts) append(this.wholes, part, register);
      if (this.isCovered(register) && parts.length > 1) append(this.covered, parts[0], register);
    }
  }

  /** The nearest first. */
  subRegisters(register: Member): Map<Member, Containment> {
    const found = new Map<Member, Containment>([[register, { route: [], indices: [] }]]);
    for (const [whole, { route, indices }] of found) {
      const ownIndices = this.records.list(whole instanceof Tuple ? whole.maker : whole, "SubRegIndices");
      this.parts.get(whole)?.forEach((part, at) => {
        if (found.has(part)) return;
        const between = whole === register ? [] : [...route, whole];
        found.set(part, { route: between, indices: [...indices, ...ownIndices.slice(at, at + 1)] });
      });
    }
    for (let known = 0; this.isCovered(register) && known < found.size;) {
      known = found.size;
      for (const part of found.keys()) {
        for (const whole of this.covered.get(part) ?? []) {
          const isInferred = !found.has(whole) && this.parts.get(whole)?.every((each) => found.has(each));
          if (isInferred) found.set(whole, { route: [], indices: [] });
        }
      }
    }
    found.delete(register);
    return found;
  }

  superRegisters(register: Member): Map<Member, Containment> {
    // Whatever has the register has its first parts too, and has the innermost of those as it is written.
    const candidates = new Set([register]);
    for (const each of candidates) for (const first of this.parts.get(each)?.slice(0, 1) ?? []) candidates.add(first);
    for (const each of candidates) for (const whole of this.wholes.get(each) ?? []) candidates.add(whole);
    const found = new Map<Member, Containment>();
    for (const whole of candidates) {
      const containment = this.subRegisters(whole).get(register);
      if (containment) found.set(whole, containment);
    }
    return found;
  }

  private isCovered(register: Member): boolean {
    return register instanceof Tuple || this.records.number(register, "CoveredBySubRegs") === 1;
  }
}

export function* registerFamily(database: Database): Work<RegisterFamily> {
  const records = recordsOf(database);
  const tuples = records.defsOf("RegisterTuples").flatMap((def) => [...setsOf(database).expand(def).members.keys()]);
  yield 0.5;
  return new RegisterFamily(records, [...records.defsOf("Register"), ...tuples]);
}
