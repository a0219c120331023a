import { toDisplay } from "../../../context/bytes.ts";
import { nameOf } from "../../print/values.ts";
import type { TableRecord } from "../../records/record.ts";

/** A register that a backend makes from a `RegisterTuples`. It is no def. */
export class Tuple {
  readonly name: string;

  constructor(
    readonly maker: TableRecord,
    readonly parts: readonly Member[],
    readonly asmName: string,
  ) {
    this.name = parts.map(memberName).join("_");
  }
}

export type Member = TableRecord | Tuple;

export function memberName(member: Member): string {
  return member instanceof Tuple ? member.name : toDisplay(nameOf(member));
}

/** The def that has a member's fields. A tuple has those of its first part, such as `HWEncoding`. */
export function fieldHolder(member: Member): TableRecord {
  return member instanceof Tuple ? fieldHolder(member.parts[0]) : member;
}

/** In order, each with the named set that brought it, if one did. */
export type Members = ReadonlyMap<Member, TableRecord | undefined>;

/** What a backend would stop at. The part of the expression that has it counts as empty. */
export interface SetFault {
  /** `no-match` is an `instregex` that matches no instruction. */
  readonly kind: "no-match" | "invalid";
  readonly message: string;
  /** The set in whose own expression it is. */
  readonly record: TableRecord;
  readonly field: string;
}

export interface Expansion {
  readonly members: Members;
  /** Those of the sets that it names too. With any, the members are not to be relied on. */
  readonly faults: readonly SetFault[];
}

/** Ends the evaluation of one operator. */
export class InvalidSet extends Error {}
