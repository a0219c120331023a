import { DISTINCT, MERGED, NO_NUMBER, UNIQUED, type Nodes } from "./graph/nodes.ts";
import type { Numbers } from "./graph/numbers.ts";
import type { Sites } from "./graph/sites.ts";
import { PIECES } from "./kinds/table.ts";
import { NO_NODE, nodeOf, type NodeId } from "./operand.ts";

/** The finished graph seen whole: what each node is called, and whether anything outside the nodes leads to it. */
export class Survey {
  /** The uniqued and distinct nodes, in the order of their definitions. */
  readonly live: NodeId[] = [];
  private inline: InlineNumbers | undefined;
  private reached: Uint8Array | undefined;

  constructor(
    private readonly nodes: Nodes,
    private readonly numbers: Numbers,
    private readonly sites: Sites,
  ) {
    const { state, kind, size } = nodes;
    for (let node = NO_NODE + 1; node < size; node++) {
      if ((state[node] === UNIQUED || state[node] === DISTINCT) && kind[node] !== PIECES.id) this.live.push(node);
    }
  }

  /** `!42`. An inline node takes the number of a twin that merged into it, or else one that the file does not use. */
  nameOf(node: NodeId): string {
    const number = this.nodes.number[node];
    return `!${number === NO_NUMBER ? this.inlineNumbers.byNode.get(node) : number >>> 0}`;
  }

  /** The definition with that name, which may have merged, or a temporary if there is none. */
  find(name: string): NodeId {
    if (!/^!\d+$/.test(name)) return NO_NODE;
    const number = Number(name.slice(1));
    return this.inlineNumbers.unused.get(number) ?? this.numbers.get(number);
  }

  /** Whether the node's name is ours, and not in the file. */
  isAnonymous(node: NodeId): boolean {
    return this.inlineNumbers.unused.has(this.inlineNumbers.byNode.get(node) ?? -1);
  }

  isReachable(node: NodeId): boolean {
    return (this.reached ??= reachableFrom(this.sites, this.nodes))[node] === 1;
  }

  private get inlineNumbers(): InlineNumbers {
    return (this.inline ??= numberInlineNodes(this.nodes, this.numbers));
  }
}

interface InlineNumbers {
  readonly byNode: Map<NodeId, number>;
  /** The nodes whose numbers are not in the file. */
  readonly unused: Map<number, NodeId>;
}

function numberInlineNodes(nodes: Nodes, numbers: Numbers): InlineNumbers {
  const byNode = new Map<NodeId, number>();
  const unused = new Map<number, NodeId>();
  const inline: NodeId[] = [];
  for (let node = NO_NODE + 1; node < nodes.size; node++) {
    if (nodes.number[node] === NO_NUMBER) inline.push(node);
    else if (nodes.state[node] === MERGED) {
      const survivor = nodes.survivorOf(node);
      if (nodes.number[survivor] === NO_NUMBER && !byNode.has(survivor)) byNode.set(survivor, nodes.number[node] >>> 0);
    }
  }
  // Numbers have 32 bits, so after a very high one the free numbers are those below it.
  let next = numbers.highest < 2 ** 31 ? numbers.highest + 1 : 0;
  for (const node of inline) {
    if (byNode.has(node) || nodes.kindOf(node) === PIECES) continue;
    while (numbers.get(next) !== NO_NODE) next++;
    byNode.set(node, next);
    unused.set(next++, node);
  }
  return { byNode, unused };
}

function reachableFrom(sites: Sites, nodes: Nodes): Uint8Array {
  const reached = new Uint8Array(nodes.size);
  const pending: NodeId[] = [];
  const reach = (node: NodeId): void => {
    if (node === NO_NODE || reached[node] === 1) return;
    reached[node] = 1;
    pending.push(node);
  };
  for (let index = 0; index < sites.length; index++) reach(nodeOf(nodes.held[sites.at(index).slot]));
  sites.inMachineCode.forEach(reach);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    for (let index = 0; index < nodes.operandCount[node]; index++)
      reach(nodeOf(nodes.held[nodes.firstSlot[node] + index]));
  }
  return reached;
}
