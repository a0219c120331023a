import type { SetContents } from "../../../inspect/model.ts";
import type { TableRecord } from "../../records/record.ts";
import { Kind, type Value } from "../../values/value.ts";
import { Tuple, type Member } from "./member.ts";
import type { Sets } from "./sets.ts";

/** A set as queries and Used by see it. */
export function contentsOfSet(sets: Sets, def: TableRecord): SetContents<TableRecord> | undefined {
  const field = sets.fieldOf(def);
  if (field === undefined) return undefined;
  const { members, faults } = sets.expand(def);
  // A tuple is no def, so the def that makes it answers for its parts.
  const withParts = (member: Member): Member[] =>
    member instanceof Tuple && member.maker === def ? [member, ...member.parts] : [member];
  const all = new Set([...members.keys()].flatMap(withParts));
  const named = faults.length > 0 ? [] : leavesOf(sets.records.value(def, field));
  return {
    field,
    members: [...all].flatMap((member) => (member instanceof Tuple ? [] : member)),
    otherMembers: [...all].flatMap((member) => (member instanceof Tuple ? member.name : [])),
    leftOut: named.filter((leaf) => !all.has(leaf) && sets.fieldOf(leaf) === undefined),
  };
}

/** The defs that an expression names, apart from its operators. */
function leavesOf(value: Value | undefined): TableRecord[] {
  if (value?.kind === Kind.Def) return [value.data];
  return value?.operands.slice(value.kind === Kind.Dag ? 1 : 0).flatMap(leavesOf) ?? [];
}
