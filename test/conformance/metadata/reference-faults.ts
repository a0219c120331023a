import * as events from "../../../engine/metadata/graph/history.ts";
import { nodeOf, NULL } from "../../../engine/metadata/operand.ts";
import { load } from "../../engine/metadata/load.ts";

/**
 * Whether llvm-as 22 may use a node that it has freed, and then crash or print nonsense. It does so when a replacement
 * merges while it is still taking over uses, and when a type with an identifier merges after it has got members.
 * test/engine/metadata/uniquing.test.ts pins what we do in both cases.
 */
export function freesTooEarly(module: string) {
  const { history, nodes } = load(module).graph;
  const replacements = new Set<number>();
  for (let index = 0; index < history.length; index++) {
    const { type, node, other, detail } = history.at(index);
    if (type === events.DEFINED) replacements.clear();
    if (type === events.MERGED_INTO && replacements.has(node)) return true;
    if (type === events.MERGED_INTO || type === events.STANDS_FOR) replacements.add(other);
    if (type !== events.OPERAND_REPLACED || detail !== nodes.kindOf(node).indexOf("scope")) continue;
    if (nodes.field(nodeOf(other), "identifier") !== NULL) return true;
  }
  return false;
}
