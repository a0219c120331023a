import { MERGED, NO_NUMBER, type Nodes } from "./graph/nodes.ts";
import type { Numbers } from "./graph/numbers.ts";
import type { Sites } from "./graph/sites.ts";
import { PIECES } from "./kinds/table.ts";
import { NO_NODE, nodeOf, type NodeId } from "./operand.ts";

/** The finished graph seen whole: what each node is called, and whether anything outside the nodes leads to it. */
export class Survey {
  /** The uniqued and distinct nodes, in the order of their definitions. */
  readonly live: NodeId[] = [];
  /** The numbers of nodes that are written inline. */
  private readonly given = new Map<NodeId, number>();
  private readonly inlineByNumber = new Map<number, NodeId>();
  private reached: Uint8Array | undefined;

  constructor(
    private readonly nodes: Nodes,
    private readonly numbers: Numbers,
    private readonly sites: Sites,
  ) {
    for (let node = NO_NODE + 1; node < nodes.size; node++) {
      if (nodes.isLive(node) && nodes.kindOf(node) !== PIECES) this.live.push(node);
    }
    this.numberInlineNodes();
  }

  /** `!42`. An inline node takes the number of a twin that merged into it, or else one that the file does not use. */
  nameOf(node: NodeId): string {
    const number = this.nodes.number[node];
    return `!${number === NO_NUMBER ? this.given.get(node) : number >>> 0}`;
  }

  /** The definition with that name, which may have merged, or a temporary if there is none. */
  find(name: string): NodeId {
    if (!/^!\d+$/.test(name)) return NO_NODE;
    const number = Number(name.slice(1));
    return this.inlineByNumber.get(number) ?? this.numbers.get(number);
  }

  /** Whether the node's name is ours, and not in the file. */
  isAnonymous(node: NodeId): boolean {
    return this.inlineByNumber.has(this.given.get(node) ?? -1);
  }

  isReachable(node: NodeId): boolean {
    return (this.reached ??= reachableFrom(this.sites, this.nodes))[node] === 1;
  }

  private numberInlineNodes(): void {
    const { nodes, numbers, given } = this;
    const inline: NodeId[] = [];
    for (let node = NO_NODE + 1; node < nodes.size; node++) {
      if (nodes.number[node] === NO_NUMBER) inline.push(node);
      else if (nodes.state[node] === MERGED) {
        const survivor = nodes.survivorOf(node);
        if (nodes.number[survivor] === NO_NUMBER && !given.has(survivor)) given.set(survivor, nodes.number[node] >>> 0);
      }
    }
    // Numbers have 32 bits, so after a very high one the free numbers are those below it.
    let next = numbers.highest < 2 ** 31 ? numbers.highest + 1 : 0;
    for (const node of inline) {
      if (given.has(node) || nodes.kindOf(node) === PIECES) continue;
      while (numbers.get(next) !== NO_NODE) next++;
      given.set(node, next);
      this.inlineByNumber.set(next++, node);
    }
  }
}

function reachableFrom(sites: Sites, nodes: Nodes): Uint8Array {
  const reached = new Uint8Array(nodes.size);
  const pending: NodeId[] = [];
  const reach = (slot: number): void => {
    const node = nodeOf(nodes.held[slot]);
    if (node === NO_NODE || reached[node] === 1) return;
    reached[node] = 1;
    pending.push(node);
  };
  for (let index = 0; index < sites.length; index++) reach(sites.at(index).slot);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    for (let index = 0; index < nodes.operandCount[node]; index++) reach(nodes.firstSlot[node] + index);
  }
  return reached;
}
