import { toDisplay } from "../../context/bytes.ts";
import { LOCATION } from "../kinds/table.ts";
import { nodeOf, type NodeId } from "../operand.ts";
import { recordRef, type RecordRef } from "../../inspect/browse/record-ref.ts";
import { stringField } from "./labels.ts";
import type { MetadataModel } from "./model.ts";

/** One level of inlining. */
export interface Frame {
  readonly node: RecordRef;
  /** Of a `DILocation`, in the compiled program's source: `main.c:12:5`. */
  readonly position: string | undefined;
  /** Innermost first. */
  readonly scopes: readonly RecordRef[];
}

/** Far more than a compiler makes; a file may hold any chain at all. */
const MAX_CHAIN = 100;

/** A node's scopes and, for a `DILocation`, those of each place that it is inlined at. */
export function scopeChain(model: MetadataModel, node: NodeId): Frame[] {
  const { context } = model;
  const { nodes } = context.graph;
  const refOf = (link: NodeId): RecordRef => recordRef(model, model.recordOf(link));
  const chain = (first: NodeId, field: string): NodeId[] => {
    const links = new Set<NodeId>();
    let link = first;
    for (; nodes.isLive(link) && !links.has(link) && links.size < MAX_CHAIN; link = nodeOf(nodes.field(link, field))) {
      links.add(link);
    }
    return [...links];
  };
  return chain(node, "inlinedAt").flatMap((frame) => {
    const scopes = chain(nodeOf(nodes.field(frame, "scope")), "scope");
    if (scopes.length === 0) return [];
    const file = scopes
      .map((scope) => stringField(context, nodeOf(nodes.field(scope, "file")), "filename"))
      .find(Boolean);
    const [line, column] = ["line", "column"].map((field) => context.integers.valueOf(nodes.field(frame, field)));
    const position = nodes.kindOf(frame).base === LOCATION ? `${toDisplay(file ?? "?")}:${line}:${column}` : undefined;
    return [{ node: refOf(frame), position, scopes: scopes.map(refOf) }];
  });
}
