import * as events from "../graph/history.ts";
import { NO_NODE, type NodeId } from "../operand.ts";
import type { Database } from "../../inspect/database.ts";
import { Groups } from "./groups.ts";
import { metadataModel } from "./model.ts";

/** The load's history, by node. */
export interface Timeline {
  /** The events of each node, and those in which it took the place of another. */
  readonly events: Groups;
  /** For each event, the definition that set it off; `NO_NODE` at the end of the file. */
  readonly causes: Int32Array;
}

export function timeline(database: Database): Timeline {
  const { history, nodes } = metadataModel(database).context.graph;
  const causes = new Int32Array(history.length);
  const byNode = new Groups(nodes.size, (add) => {
    let cause: NodeId = NO_NODE;
    for (let index = 0; index < history.length; index++) {
      const { type, node, other } = history.at(index);
      if (type === events.DEFINED || type === events.END_OF_FILE) cause = node;
      causes[index] = cause;
      add(node, index);
      if (type === events.STANDS_FOR || type === events.MERGED_INTO) add(other, index);
    }
  });
  return { events: byNode, causes };
}
