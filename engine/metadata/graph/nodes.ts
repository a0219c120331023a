import type { Position } from "../../context/sources.ts";
import type { NodeKind } from "../kinds/kind.ts";
import type { Kinds } from "../kinds/kinds.ts";
import { NO_NODE, NULL, type NodeId, type Operand } from "../operand.ts";
import { doubled } from "../../context/int-list.ts";

export const TEMPORARY = 1;
export const UNIQUED = 2;
export const DISTINCT = 3;
/** Merged into an equal node. The row stays, for its story. */
export const MERGED = 4;
/** A temporary whose definition has taken its uses. */
export const REPLACED = 5;

export const NO_NUMBER = -1;

/** A place that holds an operand: in a node, or, with no owner, in an attachment or named metadata. */
export type Slot = number;
export const NO_SLOT: Slot = 0;

const NODE_COLUMNS = [
  "kind",
  "state",
  "firstSlot",
  "operandCount",
  "unresolved",
  "firstUse",
  "lastUse",
  "replacement",
  "hash",
  "nextInBucket",
  "number",
  "start",
  "end",
] as const;
const SLOT_COLUMNS = ["held", "owner", "nextUse"] as const;

/**
 * Every node of a context, as columns of integers. A module has a million operands to each ten megabytes, and as
 * objects they would cost more to collect than to read.
 */
export class Nodes {
  /** One more than the last node. */
  size = NO_NODE + 1;
  kind!: Int32Array;
  state!: Int32Array;
  firstSlot!: Int32Array;
  operandCount!: Int32Array;
  /** How many operands the node waits on. A temporary never gets to 0, and a distinct node starts there. */
  unresolved!: Int32Array;
  /** The slots that hold the node, oldest first, for as long as it is unresolved. */
  firstUse!: Int32Array;
  lastUse!: Int32Array;
  replacement!: Int32Array;
  hash!: Int32Array;
  nextInBucket!: Int32Array;
  /** The `42` of `!42`, to be read unsigned; `NO_NUMBER` if it is written inline. */
  number!: Int32Array;
  /** The span of its definition. For a temporary, of its first mention. */
  start!: Int32Array;
  end!: Int32Array;

  slotCount = NO_SLOT + 1;
  held!: Int32Array;
  owner!: Int32Array;
  nextUse!: Int32Array;

  constructor(
    private readonly kinds: Kinds,
    capacity: number,
  ) {
    for (const column of NODE_COLUMNS) this[column] = new Int32Array(capacity);
    for (const column of SLOT_COLUMNS) this[column] = new Int32Array(capacity * 6);
  }

  addRow(kind: NodeKind, state: number): NodeId {
    if (this.size === this.kind.length) this.grow(NODE_COLUMNS);
    const node = this.size++;
    this.kind[node] = kind.id;
    this.state[node] = state;
    this.operandCount[node] = 0;
    return node;
  }

  /** Its operands are `values[from]` up to `values[to]`. Their uses are not yet tracked. */
  add(kind: NodeKind, state: number, values: Int32Array, from: number, to: number): NodeId {
    const node = this.addRow(kind, state);
    const first = this.addSlots(to - from);
    this.firstSlot[node] = first;
    this.operandCount[node] = to - from;
    const held = this.held;
    for (let index = from, slot = first; index < to; index++) held[slot++] = values[index];
    return node;
  }

  place(node: NodeId, number: number, start: Position, end: Position): void {
    this.number[node] = number;
    this.start[node] = start;
    this.end[node] = end;
  }

  removeLast(): void {
    this.slotCount = this.firstSlot[--this.size];
  }

  addSlots(count: number): Slot {
    const first = this.slotCount;
    this.slotCount += count;
    while (this.slotCount > this.held.length) this.grow(SLOT_COLUMNS);
    return first;
  }

  kindOf(node: NodeId): NodeKind {
    return this.kinds.all[this.kind[node]];
  }

  isLive(node: NodeId): boolean {
    return this.state[node] === UNIQUED || this.state[node] === DISTINCT;
  }

  /** Whether the node is, or was, a forward reference. */
  isStandIn(node: NodeId): boolean {
    return this.state[node] === TEMPORARY || this.state[node] === REPLACED;
  }

  operandsOf(node: NodeId): Int32Array {
    return this.held.subarray(this.firstSlot[node], this.firstSlot[node] + this.operandCount[node]);
  }

  /** `NULL` if the node's kind has no such field. */
  field(node: NodeId, name: string): Operand {
    const index = this.kindOf(node).indexOf(name);
    return index < 0 || index >= this.operandCount[node] ? NULL : this.held[this.firstSlot[node] + index];
  }

  /** What has taken the node's place, through any number of merges. */
  survivorOf(node: NodeId): NodeId {
    let survivor = node;
    while (this.replacement[survivor] !== NO_NODE) survivor = this.replacement[survivor];
    return survivor;
  }

  addUse(node: NodeId, slot: Slot, owner: NodeId): void {
    this.owner[slot] = owner;
    this.nextUse[slot] = NO_SLOT;
    if (this.firstUse[node] === NO_SLOT) this.firstUse[node] = slot;
    else this.nextUse[this.lastUse[node]] = slot;
    this.lastUse[node] = slot;
  }

  /** Removes the oldest use; `NO_SLOT` if there is none. */
  takeUse(node: NodeId): Slot {
    const slot = this.firstUse[node];
    this.firstUse[node] = this.nextUse[slot];
    return slot;
  }

  usesOf(node: NodeId): Slot[] {
    const uses = [];
    for (let slot = this.firstUse[node]; slot !== NO_SLOT; slot = this.nextUse[slot]) uses.push(slot);
    return uses;
  }

  removeUse(node: NodeId, slot: Slot): void {
    const others = this.usesOf(node).filter((use) => use !== slot);
    this.firstUse[node] = NO_SLOT;
    for (const use of others) this.addUse(node, use, this.owner[use]);
  }

  private grow(columns: typeof NODE_COLUMNS | typeof SLOT_COLUMNS): void {
    for (const column of columns) this[column] = doubled(this[column]);
  }
}
