import type { NodeKind } from "../kinds/kind.ts";
import type { Kinds } from "../kinds/kinds.ts";
import { TUPLE } from "../kinds/table.ts";
import { NO_NODE, nodeOf, nodeOperand, type NodeId, type Operand } from "../operand.ts";
import type { Integers } from "../pools/integers.ts";
import { forEachComponent } from "./components.ts";
import * as events from "./history.ts";
import { IntList } from "../../context/int-list.ts";
import { DISTINCT, MERGED, NO_SLOT, Nodes, REPLACED, TEMPORARY, UNIQUED, type Slot } from "./nodes.ts";
import { UniqueNodes } from "./unique-nodes.ts";

/** How a node is written, which decides what becomes of it if it has a twin. */
export type Written = "inline" | "numbered" | "distinct";

/** Makes nodes, and keeps them uniqued while their forward references are replaced. Nothing here recurses. */
export class Graph {
  readonly nodes: Nodes;
  readonly history: events.History;
  /** Nodes that are uniqued or distinct. */
  liveCount = 0;
  /** How often a uniqued node was asked for, by the id of its kind. */
  readonly requests = new IntList();
  private readonly unique: UniqueNodes;
  /** Nodes that have a replacement and still have uses. The last is worked on first. */
  private readonly replacing = new IntList();
  /** Nodes that are resolved, and whose users have yet to hear of it. */
  private readonly resolving = new IntList();

  constructor(kinds: Kinds, integers: Integers, capacity: number) {
    this.nodes = new Nodes(kinds, capacity);
    this.history = new events.History(capacity * 2);
    this.unique = new UniqueNodes(this.nodes, integers, capacity / 2);
  }

  temporary(): NodeId {
    const node = this.nodes.addRow(TUPLE, TEMPORARY);
    this.nodes.unresolved[node] = 1;
    return node;
  }

  /**
   * The operands are those of `stack` from `from` on. If there is a twin, an inline node is that twin, while a
   * numbered one gets a row of its own, already merged, so that its story can be told.
   */
  create(kind: NodeKind, written: Written, stack: IntList, from: number): NodeId {
    const { nodes, history } = this;
    const isUniqued = written !== "distinct";
    const node = nodes.add(kind, isUniqued ? UNIQUED : DISTINCT, stack.data, from, stack.length);
    const twin = isUniqued ? this.request(node, kind) : node;
    if (twin !== node && written === "inline") {
      nodes.removeLast();
      return twin;
    }
    history.record(events.DEFINED, node, 0, 0);
    this.liveCount++;
    if (twin !== node) {
      this.merge(node, twin);
      return node;
    }
    const { held, unresolved } = nodes;
    for (let slot = nodes.firstSlot[node]; slot < nodes.slotCount; slot++) {
      const target = nodeOf(held[slot]);
      if (unresolved[target] === 0) continue;
      nodes.addUse(target, slot, node);
      if (!isUniqued) continue;
      unresolved[node]++;
      history.record(events.WAITS, node, target, 0);
    }
    return node;
  }

  /** A slot outside any node, which follows its node through every replacement. */
  track(node: NodeId): Slot {
    const slot = this.nodes.addSlots(1);
    this.hold(slot, NO_NODE, nodeOperand(node));
    return slot;
  }

  replaceTemporary(temporary: NodeId, definition: NodeId): void {
    this.nodes.state[temporary] = REPLACED;
    this.nodes.replacement[temporary] = definition;
    this.history.record(events.STANDS_FOR, temporary, definition, 0);
    this.replacing.push(temporary);
    this.replaceUses();
  }

  /** Changes an operand of any live node, as a pass of LLVM's might, with all that follows from it. */
  replaceOperand(node: NodeId, index: number, value: Operand): void {
    const slot = this.nodes.firstSlot[node] + index;
    if (this.nodes.held[slot] === value) return;
    this.nodes.removeUse(nodeOf(this.nodes.held[slot]), slot);
    this.changeOperand(node, slot, value);
    this.replaceUses();
  }

  /** Whether only the fields of its kind's `odrKey` count. */
  isOdrMember(node: NodeId): boolean {
    return this.unique.isOdrMember(node, this.nodes.kindOf(node));
  }

  /** Once no temporary is left, what is still unresolved is in a cycle or waits on one. */
  resolveCycles(): void {
    const { nodes, history } = this;
    history.record(events.END_OF_FILE, NO_NODE, 0, 0);
    const { state, unresolved, size } = nodes;
    const waiting = [];
    for (let node = NO_NODE + 1; node < size; node++)
      if (state[node] === UNIQUED && unresolved[node] > 0) waiting.push(node);
    const waits = (node: NodeId): boolean => unresolved[node] > 0;
    forEachComponent(nodes, waiting, waits, (members) => {
      // Components come after those they wait on, so one that is no cycle has been resolved by now.
      if (!waits(members[0])) return;
      const first = history.length;
      for (const member of members) {
        history.record(events.RESOLVED_IN_CYCLE, member, first, members.length);
        unresolved[member] = 0;
      }
      for (const member of members) this.resolve(member);
    });
  }

  private request(node: NodeId, kind: NodeKind): NodeId {
    if (kind.id >= this.requests.length) this.requests.extend(kind.id + 1 - this.requests.length);
    this.requests.data[kind.id]++;
    return this.unique.add(node);
  }

  private hold(slot: Slot, owner: NodeId, value: Operand): void {
    const target = nodeOf(value);
    this.nodes.held[slot] = value;
    if (this.nodes.unresolved[target] > 0) this.nodes.addUse(target, slot, owner);
  }

  /** Oldest use first, and a merge's uses before the rest, as in LLVM: the order decides which twin survives. */
  private replaceUses(): void {
    const { nodes, replacing } = this;
    while (replacing.length > 0) {
      const old = replacing.data[replacing.length - 1];
      const slot = nodes.takeUse(old);
      if (slot === NO_SLOT) {
        replacing.length--;
        continue;
      }
      const owner = nodes.owner[slot];
      const value = nodeOperand(nodes.survivorOf(old));
      if (owner === NO_NODE) this.hold(slot, owner, value);
      else if (nodes.state[owner] !== MERGED) this.changeOperand(owner, slot, value);
    }
  }

  private changeOperand(node: NodeId, slot: Slot, value: Operand): void {
    const { nodes, history } = this;
    const old = nodes.held[slot];
    const index = slot - nodes.firstSlot[node];
    history.record(events.OPERAND_REPLACED, node, old, index);
    this.hold(slot, node, value);
    if (nodes.state[node] !== UNIQUED) return;

    this.unique.remove(node);
    if (nodeOf(value) === node) return this.makeDistinct(node, events.HOLDS_ITSELF, NO_NODE);
    const twin = this.unique.addChanged(node, index, old);
    const { unresolved } = nodes;
    if (unresolved[node] === 0) {
      // Nobody knows who uses a resolved node, so it cannot be replaced.
      if (twin !== node) this.makeDistinct(node, events.COLLIDED, twin);
    } else if (twin !== node) {
      this.merge(node, twin);
      this.replacing.push(node);
    } else {
      unresolved[node] += Math.sign(unresolved[nodeOf(value)]) - Math.sign(unresolved[nodeOf(old)]);
      if (unresolved[node] > 0) return;
      history.record(events.RESOLVED, node, nodeOf(value), 0);
      this.resolve(node);
    }
  }

  private merge(node: NodeId, twin: NodeId): void {
    const byOdr = this.isOdrMember(node);
    this.history.record(events.MERGED_INTO, node, twin, byOdr ? 1 : 0);
    this.nodes.state[node] = MERGED;
    this.nodes.replacement[node] = twin;
    this.liveCount--;
  }

  private makeDistinct(node: NodeId, why: number, other: NodeId): void {
    this.history.record(why, node, other, 0);
    this.nodes.state[node] = DISTINCT;
    this.nodes.unresolved[node] = 0;
    this.resolve(node);
  }

  /** Drops the uses of a node that no longer waits, and of every node that thereby stops waiting. */
  private resolve(first: NodeId): void {
    const { nodes, resolving } = this;
    resolving.push(first);
    while (resolving.length > 0) {
      const node = resolving.data[--resolving.length];
      for (let slot = nodes.takeUse(node); slot !== NO_SLOT; slot = nodes.takeUse(node)) {
        const owner = nodes.owner[slot];
        if (nodes.state[owner] !== UNIQUED || nodes.unresolved[owner] === 0 || --nodes.unresolved[owner] > 0) continue;
        this.history.record(events.RESOLVED, owner, node, 0);
        resolving.push(owner);
      }
    }
  }
}
