import { toDisplay } from "../../context/bytes.ts";
import { lastAtOrBefore } from "../../context/sources.ts";
import type { MetadataContext } from "../context.ts";
import { IN_CALL, IN_DEBUG_RECORD, IN_NAMED_METADATA, OVERRIDDEN, type Holder, type Site } from "../graph/sites.ts";
import { PIECES } from "../kinds/table.ts";
import { NO_NODE, nodeOf, type NodeId } from "../operand.ts";
import type { Database } from "../../inspect/database.ts";
import { locate, type SourceLocation } from "../../inspect/location.ts";
import { findSurvivor } from "./find-node.ts";
import { Groups } from "./groups.ts";
import { metadataModel } from "./model.ts";

/** A use of a node by the module itself. */
export interface ModuleUse {
  readonly kind: "named metadata" | "global" | "function" | "instruction" | "debug record";
  /** The named metadata, global or function that it is in. */
  readonly holder: string;
  /** `!dbg` for an attachment; none for an operand. */
  readonly attachment: string | undefined;
  /** The line, around the use. */
  readonly text: readonly [before: string, use: string, after: string];
  readonly location: SourceLocation | undefined;
  /** The name of its record. */
  readonly record?: string;
}

export interface ModuleUses {
  /** Whether other nodes use it too. */
  readonly hasNodeUsers: boolean;
  readonly total: number;
  readonly rows: readonly ModuleUse[];
}

const CONTEXT_BYTES = 100;

export function moduleUses(database: Database, args: { name: string; start: number; count: number }): ModuleUses {
  const model = metadataModel(database);
  const node = findSurvivor(model, args.name);
  const sites = database.index(sitesByNode).of(node);
  return {
    hasNodeUsers: database.index(usersByNode).of(node).length > 0,
    total: sites.length,
    rows: Array.from(sites.subarray(args.start, args.start + args.count), (index) => {
      const record = model.module.recordAt(model.context.sites.at(index).start);
      return { ...describeSite(model.context, index), record: record && model.nameOf(record) };
    }),
  };
}

export function describeSite(context: MetadataContext, index: number): ModuleUse {
  const { sources, sites, metadataKinds } = context;
  const site = sites.at(index);
  const holder = holderAt(sites.holders, site.start);
  const file = sources.fileAt(site.start);
  const textOf = (start: number, end: number): string => toDisplay(sources.textOf({ start, end }));
  const lineStart = file.lineStart(file.lineAt(site.start));
  const from = Math.max(lineStart, site.start - CONTEXT_BYTES);
  return {
    kind: kindOf(site, holder),
    holder: toDisplay(holder.name),
    attachment: site.role < 0 ? undefined : `!${toDisplay(metadataKinds.names[site.role])}`,
    text: [
      (from > lineStart ? "…" : "") + textOf(from, site.start).trimStart(),
      textOf(site.start, Math.min(site.end, site.start + CONTEXT_BYTES)),
      textOf(site.end, site.end + CONTEXT_BYTES).replace(/\r?\n.*/s, ""),
    ],
    location: locate(sources, site.start, site.end),
  };
}

function kindOf({ role, start }: Site, holder: Holder): ModuleUse["kind"] {
  if (role === IN_NAMED_METADATA || holder.kind === "named") return "named metadata";
  if (role === IN_DEBUG_RECORD) return "debug record";
  return role === IN_CALL || start > (holder.body ?? Infinity) ? "instruction" : holder.kind;
}

export function holderAt(holders: readonly Holder[], position: number): Holder {
  return holders[lastAtOrBefore(holders.length, (index) => holders[index].start, position)];
}

/** The indexes of the sites that hold each node. */
export function sitesByNode(database: Database): Groups {
  const { graph, sites } = metadataModel(database).context;
  return new Groups(graph.nodes.size, (add) => {
    for (let index = 0; index < sites.length; index++) {
      const { slot, role } = sites.at(index);
      if (role !== OVERRIDDEN) add(nodeOf(graph.nodes.held[slot]), index);
    }
  });
}

/** The live nodes that hold each node, once for each time that they do. */
export function usersByNode(database: Database): Groups {
  const { context } = metadataModel(database);
  return new Groups(context.graph.nodes.size, (add) => {
    for (const user of context.survey.live) forEachTarget(context, user, (target) => add(target, user));
  });
}

/** Each node that an operand names, with the operand's index. */
export function forEachTarget(
  { graph: { nodes } }: MetadataContext,
  node: NodeId,
  visit: (target: NodeId, index: number) => void,
): void {
  for (let index = 0; index < nodes.operandCount[node]; index++) {
    const target = nodeOf(nodes.held[nodes.firstSlot[node] + index]);
    if (target === NO_NODE) continue;
    if (nodes.kindOf(target) !== PIECES) visit(target, index);
    else for (const piece of nodes.operandsOf(target)) if (nodeOf(piece) !== NO_NODE) visit(nodeOf(piece), index);
  }
}
