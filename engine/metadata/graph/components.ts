import { nodeOf, type NodeId } from "../operand.ts";
import type { Nodes } from "./nodes.ts";

const DONE = 0x7fffffff;

/**
 * Visits the strongly connected components that `roots` lead to through nodes that `includes` accepts, each after
 * those that it refers to. This is Tarjan's algorithm, with the path in an array.
 */
export function forEachComponent(
  nodes: Nodes,
  roots: readonly NodeId[],
  includes: (node: NodeId) => boolean,
  visit: (members: NodeId[]) => void,
): void {
  const order = new Int32Array(nodes.size);
  const lowest = new Int32Array(nodes.size);
  const nextOperand = new Int32Array(nodes.size);
  const path: NodeId[] = [];
  const open: NodeId[] = [];
  let clock = 0;

  const enter = (node: NodeId): void => {
    order[node] = lowest[node] = ++clock;
    path.push(node);
    open.push(node);
  };

  const search = (root: NodeId): void => {
    enter(root);
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (nextOperand[node] < nodes.operandCount[node]) {
        const target = nodeOf(nodes.held[nodes.firstSlot[node] + nextOperand[node]++]);
        if (order[target] !== 0) lowest[node] = Math.min(lowest[node], order[target]);
        else if (includes(target)) enter(target);
        continue;
      }
      path.pop();
      if (lowest[node] < order[node]) {
        const parent = path[path.length - 1];
        lowest[parent] = Math.min(lowest[parent], lowest[node]);
        continue;
      }
      const members = open.splice(open.lastIndexOf(node));
      for (const member of members) order[member] = DONE;
      visit(members);
    }
  };

  for (const root of roots) if (order[root] === 0 && includes(root)) search(root);
}
