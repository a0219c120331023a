import { NO_NODE, type NodeId } from "../operand.ts";
import { doubled } from "../../context/int-list.ts";

/** Numbers are nearly always dense, but nothing says that they must be. */
const DENSE_NUMBERS = 1 << 23;

/** Which node each `!42` names: its temporary until it is defined, then its definition. */
export class Numbers {
  highest = -1;
  private dense: Int32Array;
  private readonly sparse = new Map<number, NodeId>();

  constructor(capacity: number) {
    this.dense = new Int32Array(capacity);
  }

  get(number: number): NodeId {
    return number < this.dense.length && number < DENSE_NUMBERS
      ? this.dense[number]
      : (this.sparse.get(number) ?? NO_NODE);
  }

  set(number: number, node: NodeId): void {
    if (number > this.highest) this.highest = number;
    if (number >= DENSE_NUMBERS) return void this.sparse.set(number, node);
    while (number >= this.dense.length) this.dense = doubled(this.dense);
    this.dense[number] = node;
  }
}
