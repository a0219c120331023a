import { toDisplay } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import type { MetadataContext } from "../../context.ts";
import { DISTINCT } from "../../graph/nodes.ts";
import type { NodeKind } from "../../kinds/kind.ts";
import { ABSTRACT_KINDS, KNOWN_KINDS, TUPLE } from "../../kinds/table.ts";
import * as tags from "../../operand.ts";
import { NO_NODE, nodeOf, type NodeId } from "../../operand.ts";
import { stringField } from "../labels.ts";

/** Far more than a compiler makes; a file may hold any chain at all. */
const LONGEST_CHAIN = 1_000;

/** Reads debug information by the names of its fields. What is missing, or of the wrong kind, reads as nothing. */
export class DebugInfo {
  private readonly ancestors = memoize((kind: NodeKind) => {
    const names = new Set<string>();
    for (let name: string | undefined = kind.name; name !== undefined && !names.has(name);) {
      names.add(name);
      name = ABSTRACT_KINDS[name] ?? KNOWN_KINDS.find((known) => known.name === name)?.parent;
    }
    return names;
  });

  constructor(readonly context: MetadataContext) {}

  /** By the name of its kind, or of a class above that. */
  is(node: NodeId, kind: string): boolean {
    const { nodes } = this.context.graph;
    return nodes.isLive(node) && this.ancestors(nodes.kindOf(node)).has(kind);
  }

  isDistinct(node: NodeId): boolean {
    return this.context.graph.nodes.state[node] === DISTINCT;
  }

  node(node: NodeId, field: string): NodeId {
    return nodeOf(this.context.graph.nodes.field(node, field));
  }

  text(node: NodeId, field = "name"): string {
    return toDisplay(stringField(this.context, node, field) ?? "");
  }

  /** Also a constant's. */
  number(node: NodeId, field: string): number | undefined {
    const { graph, integers, constants } = this.context;
    const value = graph.nodes.field(node, field);
    const tag = tags.tagOf(value);
    if (tag === tags.INTEGER || tag === tags.WIDE_INTEGER) return Number(integers.valueOf(value));
    const constant = tag === tags.CONSTANT ? constants.pool.entries[tags.payloadOf(value)] : undefined;
    return constant?.form === "integer" ? Number(constant.value) : undefined;
  }

  /** Without `DW_TAG_`. */
  tag(node: NodeId): string {
    return this.namesIn(node, "tag").replace("DW_TAG_", "");
  }

  hasFlag(node: NodeId, flag: string): boolean {
    return this.namesIn(node, flag.startsWith("DISP") ? "spFlags" : "flags")
      .split(" | ")
      .includes(flag);
  }

  /** Of the tuple in a field. */
  items(node: NodeId, field: string): NodeId[] {
    const { nodes } = this.context.graph;
    const tuple = this.node(node, field);
    return nodes.kindOf(tuple) === TUPLE ? Array.from(nodes.operandsOf(tuple), nodeOf) : [];
  }

  /** The node, and those that the field leads to from there, as long as they are of the kind. */
  chain(first: NodeId, field: string, kind: string): NodeId[] {
    const links: NodeId[] = [];
    for (let link = first; this.is(link, kind) && !links.includes(link) && links.length < LONGEST_CHAIN;) {
      links.push(link);
      link = this.node(link, field);
    }
    return links;
  }

  /** The blocks around a location, variable or label, and last its subprogram. */
  scopesOf(node: NodeId): NodeId[] {
    const scopes = this.chain(this.node(node, "scope"), "scope", "DILocalScope");
    return scopes.slice(0, scopes.findIndex((scope) => this.is(scope, "DISubprogram")) + 1 || undefined);
  }

  subprogramOf(node: NodeId): NodeId {
    const last = this.scopesOf(node).at(-1) ?? NO_NODE;
    return this.is(last, "DISubprogram") ? last : NO_NODE;
  }

  /** The location, and each call that it is inlined at. */
  frames(location: NodeId): NodeId[] {
    return this.chain(location, "inlinedAt", "DILocation");
  }

  /** `main.c:12:5`, of a location or of anything that has a line. */
  position(node: NodeId): string {
    const owners = [node, ...this.chain(this.node(node, "scope"), "scope", "DIScope")];
    const file = owners.map((owner) => this.text(this.node(owner, "file"), "filename")).find(Boolean) ?? "?";
    const column = this.number(node, "column");
    return `${file}:${this.number(node, "line") ?? 0}${column ? `:${column}` : ""}`;
  }

  private namesIn(node: NodeId, field: string): string {
    const { vocabulary, syntax } =
      this.context.graph.nodes.kindOf(node).fields.find(({ name }) => name === field) ?? {};
    const number = this.number(node, field);
    if (!vocabulary || number === undefined) return "";
    return syntax === "flags" ? vocabulary.nameOfFlags(number) : (vocabulary.nameOf(number) ?? "");
  }
}
