import { TAGS } from "../kinds/dwarf.ts";
import type { NodeKind } from "../kinds/kind.ts";
import { isDefinition } from "../kinds/rules.ts";
import { COMPOSITE_TYPE, DERIVED_TYPE, SUBPROGRAM } from "../kinds/table.ts";
import { INTEGER, NO_NODE, nodeOf, NULL, operand, type NodeId, type Operand } from "../operand.ts";
import type { Integers } from "../pools/integers.ts";
import { mix } from "../pools/keyed-pool.ts";
import type { Nodes } from "./nodes.ts";

const MEMBER = operand(INTEGER, TAGS.numberOf("DW_TAG_member") ?? 0);
const [TAG, NAME, MEMBER_SCOPE] = ["tag", "name", "scope"].map((field) => DERIVED_TYPE.indexOf(field));
const [LINKAGE_NAME, SP_FLAGS, METHOD_SCOPE] = ["linkageName", "spFlags", "scope"].map((field) =>
  SUBPROGRAM.indexOf(field),
);
const IDENTIFIER = COMPOSITE_TYPE.indexOf("identifier");

/** The uniqued nodes, in a hash table by each one's key. */
export class UniqueNodes {
  private buckets: Int32Array;
  private size = 0;

  constructor(
    private readonly nodes: Nodes,
    private readonly integers: Integers,
    capacity: number,
  ) {
    this.buckets = new Int32Array(2 ** Math.ceil(Math.log2(capacity)));
  }

  /** Enters the node and returns it, or returns its twin if there is one. */
  add(node: NodeId): NodeId {
    const { nodes } = this;
    const held = nodes.held;
    const first = nodes.firstSlot[node];
    const key = this.keyOf(node);
    let hash = mix(nodes.kind[node], -1);
    if (key) for (let at = 0; at < key.length; at++) hash ^= mix(held[first + key[at]], at);
    else for (let at = nodes.operandCount[node] - 1; at >= 0; at--) hash ^= mix(held[first + at], at);
    return this.enter(node, hash, key);
  }

  /** As `add`, for a node that was removed and then had `old` replaced. A long tuple is not hashed anew. */
  addChanged(node: NodeId, index: number, old: Operand): NodeId {
    const { nodes } = this;
    const kind = nodes.kindOf(node);
    if (kind.key || kind.odrKey) return this.add(node);
    const hash = nodes.hash[node] ^ mix(old, index) ^ mix(nodes.held[nodes.firstSlot[node] + index], index);
    return this.enter(node, hash, undefined);
  }

  remove(node: NodeId): void {
    const next = this.nodes.nextInBucket;
    const bucket = this.nodes.hash[node] & (this.buckets.length - 1);
    let before = this.buckets[bucket];
    if (before === node) this.buckets[bucket] = next[node];
    else {
      while (next[before] !== node) before = next[before];
      next[before] = next[node];
    }
    this.size--;
  }

  /** Whether the node is a member or a method declaration of a type with an `identifier`. */
  isOdrMember(node: NodeId, kind: NodeKind): boolean {
    const { nodes } = this;
    const held = nodes.held;
    const first = nodes.firstSlot[node];
    let scope = NO_NODE;
    if (kind.base === DERIVED_TYPE) {
      if (held[first + TAG] === MEMBER && held[first + NAME] !== NULL) scope = nodeOf(held[first + MEMBER_SCOPE]);
    } else if (kind.base === SUBPROGRAM && held[first + LINKAGE_NAME] !== NULL) {
      if (!isDefinition(held[first + SP_FLAGS], this.integers)) scope = nodeOf(held[first + METHOD_SCOPE]);
    }
    return nodes.kindOf(scope).base === COMPOSITE_TYPE && held[nodes.firstSlot[scope] + IDENTIFIER] !== NULL;
  }

  private keyOf(node: NodeId): readonly number[] | undefined {
    const kind = this.nodes.kindOf(node);
    return kind.odrKey && this.isOdrMember(node, kind) ? kind.odrKey : kind.key;
  }

  private enter(node: NodeId, hash: number, key: readonly number[] | undefined): NodeId {
    const { nodes } = this;
    nodes.hash[node] = hash;
    const bucket = hash & (this.buckets.length - 1);
    for (let other = this.buckets[bucket]; other !== NO_NODE; other = nodes.nextInBucket[other]) {
      if (nodes.hash[other] === hash && this.areEqual(node, other, key)) return other;
    }
    nodes.nextInBucket[node] = this.buckets[bucket];
    this.buckets[bucket] = node;
    if (++this.size > this.buckets.length) this.grow();
    return node;
  }

  private areEqual(node: NodeId, other: NodeId, key: readonly number[] | undefined): boolean {
    const { kind, operandCount, firstSlot, held } = this.nodes;
    if (kind[node] !== kind[other] || operandCount[node] !== operandCount[other]) return false;
    if (this.keyOf(other) !== key) return false;
    const left = firstSlot[node];
    const right = firstSlot[other];
    const count = key ? key.length : operandCount[node];
    for (let at = 0; at < count; at++) {
      const index = key ? key[at] : at;
      if (held[left + index] !== held[right + index]) return false;
    }
    return true;
  }

  private grow(): void {
    const { hash, nextInBucket } = this.nodes;
    const old = this.buckets;
    this.buckets = new Int32Array(old.length * 4);
    for (const head of old) {
      for (let node = head, next; node !== NO_NODE; node = next) {
        next = nextInBucket[node];
        const bucket = hash[node] & (this.buckets.length - 1);
        nextInBucket[node] = this.buckets[bucket];
        this.buckets[bucket] = node;
      }
    }
  }
}
