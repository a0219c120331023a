import type { ByteString } from "../../context/bytes.ts";
import { lastAtOrBefore, type Position } from "../../context/sources.ts";
import { IntList } from "../../context/int-list.ts";
import type { NodeId } from "../operand.ts";
import type { Slot } from "./nodes.ts";

// A site's role is one of these, or for an attachment the index of its metadata kind.
export const IN_NAMED_METADATA = -1;
export const IN_DEBUG_RECORD = -2;
export const IN_CALL = -3;
/** An attachment that a later one of the same kind replaces. It has that one's slot. */
export const OVERRIDDEN = -4;

/** A place outside the nodes that mentions one. */
export interface Site {
  readonly slot: Slot;
  readonly role: number;
  readonly start: Position;
  readonly end: Position;
}

/** What has sites: named metadata, a global or a function. */
export interface Holder {
  readonly kind: "named" | "global" | "function";
  /** With its sigil. */
  name: ByteString;
  readonly start: Position;
  /** Where a function's instructions start. */
  body: Position | undefined;
  /** Nothing if an error stopped the reading in it. */
  end: Position | undefined;
}

/** The roots of the graph, and their holders, in the order of the file. */
export class Sites {
  readonly holders: Holder[] = [];
  /** The indexes of the sites that are operands of calls. */
  readonly inCalls: number[] = [];
  /** The nodes that the machine code of a `.mir` file names. */
  readonly inMachineCode: NodeId[] = [];
  private readonly rows: IntList;

  constructor(capacity: number) {
    this.rows = new IntList(capacity * 4);
  }

  get length(): number {
    return this.rows.length / 4;
  }

  add(slot: Slot, role: number, start: Position, end: Position): void {
    if (role === IN_CALL) this.inCalls.push(this.length);
    this.rows.pushRow(slot, role, start, end);
  }

  at(index: number): Site {
    const { data } = this.rows;
    return { slot: data[index * 4], role: data[index * 4 + 1], start: data[index * 4 + 2], end: data[index * 4 + 3] };
  }

  /** The index of the first that starts at the position or later. */
  firstFrom(position: Position): number {
    const startOf = (index: number): Position => this.rows.data[index * 4 + 2];
    const last = lastAtOrBefore(this.length, startOf, position - 1);
    return last < this.length && startOf(last) < position ? last + 1 : last;
  }

  between(start: Position, end: Position): Site[] {
    const found: Site[] = [];
    for (let index = this.firstFrom(start); index < this.length && this.rows.data[index * 4 + 2] < end; index++)
      found.push(this.at(index));
    return found;
  }

  /** Of the attachments from `first` on, the last of each kind overrides the others. */
  keepLastOfEachKind(first: number): void {
    const { data, length } = this.rows;
    if (length - first * 4 === 8 && data[length - 3] !== data[length - 7]) return;
    const winners = new Map<number, Slot>();
    for (let row = length - 4; row >= first * 4; row -= 4) {
      const winner = winners.get(data[row + 1]);
      if (winner === undefined) winners.set(data[row + 1], data[row]);
      else data.set([winner, OVERRIDDEN], row);
    }
  }
}
