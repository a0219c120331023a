import type { NodeId } from "../operand.ts";
import { IntList } from "../../context/int-list.ts";

/** A definition was read. */
export const DEFINED = 1;
/** `other` is an operand that was unresolved when the node was made. */
export const WAITS = 2;
/** The node is a temporary, and `other` takes its uses. */
export const STANDS_FOR = 3;
/** `other` is the operand that was at the index `detail`. */
export const OPERAND_REPLACED = 4;
/** `other` is its twin. `detail` is 1 if the ODR rule made them equal. */
export const MERGED_INTO = 5;
export const HOLDS_ITSELF = 6;
/** It became distinct, because it was resolved when it came to equal `other`. */
export const COLLIDED = 7;
/** `other` is the last operand that it waited on. */
export const RESOLVED = 8;
/** A cycle's members are consecutive events. `other` is the index of the first, and `detail` their number. */
export const RESOLVED_IN_CYCLE = 9;
/** The whole file has been read. It concerns no node. */
export const END_OF_FILE = 10;

export interface NodeEvent {
  readonly type: number;
  readonly node: NodeId;
  readonly other: number;
  readonly detail: number;
}

/** What happened to every node, in order. It is four integers an event, so it is always on. */
export class History {
  private readonly rows: IntList;

  constructor(capacity: number) {
    this.rows = new IntList(capacity * 4);
  }

  get length(): number {
    return this.rows.length / 4;
  }

  record(type: number, node: NodeId, other: number, detail: number): void {
    this.rows.pushRow(type, node, other, detail);
  }

  at(index: number): NodeEvent {
    const { data } = this.rows;
    return {
      type: data[index * 4],
      node: data[index * 4 + 1],
      other: data[index * 4 + 2],
      detail: data[index * 4 + 3],
    };
  }
}
