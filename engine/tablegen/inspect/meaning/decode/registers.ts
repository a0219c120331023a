import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { fieldHolder, Tuple, type Member } from "../../sets/member.ts";
import { recordsOf, setsOf } from "../records.ts";

/** What a word says of a field: which of its bits, and their values. */
export interface FieldBits {
  readonly known: bigint;
  readonly value: bigint;
}

/** The member of a class whose `HWEncoding` has the field's bits. It is `unknown` where C++ may number them otherwise. */
export function findRegister(
  database: Database,
  registerClass: TableRecord,
  { known, value }: FieldBits,
): Member | "none" | "unknown" {
  const records = recordsOf(database);
  const { members, faults } = setsOf(database).expand(registerClass);
  const numberOf = (member: Member): bigint => BigInt(records.number(fieldHolder(member), "HWEncoding") ?? 0);
  const all = [...members.keys()];
  const used = all.reduce((bits, member) => bits | numberOf(member), 0n);
  if (faults.length > 0 || (used === 0n && all.length > 1)) return "unknown";
  // A wide register may as well go by the number of its first half, if the field has room for that or its own is taken.
  const startsElsewhere = (member: Member): boolean =>
    records
      .list(fieldHolder(member), "SubRegs")
      .some((part, index) => index === 0 && numberOf(part) !== numberOf(member));
  const isLoose = known.toString(2).length > used.toString(2).length || new Set(all.map(numberOf)).size < all.length;
  if (isLoose && all.some(startsElsewhere)) return "unknown";
  const fitting = all.filter((member) => (numberOf(member) & known) === value);
  const best = fitting.length > 1 ? fitting.filter((member) => numberOf(member) === value) : fitting;
  return best.length === 1 ? best[0] : fitting.length === 0 ? "none" : "unknown";
}

export function spellingsOf(database: Database, register: Member): string[] {
  const records = recordsOf(database);
  const names =
    register instanceof Tuple
      ? [register.asmName]
      : [records.text(register, "AsmName") ?? "", ...records.texts(register, "AltNames")];
  return [...new Set(names)].filter((name) => name !== "");
}
