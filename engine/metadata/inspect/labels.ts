import { toDisplay } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { Label } from "../../inspect/compare/snapshot.ts";
import type { MetadataContext } from "../context.ts";
import { DISTINCT } from "../graph/nodes.ts";
import type { NodeKind } from "../kinds/kind.ts";
import { LOCATION, TUPLE } from "../kinds/table.ts";
import { nodeOf, NULL, payloadOf, STRING, tagOf, type NodeId } from "../operand.ts";
import type { NodePrinter } from "../print/node.ts";

const MAX_LENGTH = 80;
const MAX_PATH = 32;
const ITEMS_SHOWN = 4;
const NAME_FIELDS = ["name", "filename", "linkageName", "header", "producer"];

/** `DISubprogram "main"`: a node's kind, and whatever best tells it from others of that kind. */
export function labelOf(context: MetadataContext, printer: NodePrinter, node: NodeId): string {
  const { nodes } = context.graph;
  const kind = nodes.kindOf(node);
  const detail = kind.list ? listOf(printer, context, node) : detailOf(printer, context, node);
  const label = toDisplay(kind.name + detail.slice(0, MAX_LENGTH)) + (detail.length > MAX_LENGTH ? "…" : "");
  return nodes.isLive(node) && !context.survey.isReachable(node) ? `unreachable ${label}` : label;
}

/** As `labelOf`, but as a recipe wherever the node's own fields will do: a comparison shows few of its labels. */
export function lazyLabeller(context: MetadataContext, printer: NodePrinter): (node: NodeId) => Label {
  const { nodes } = context.graph;
  const recipesOf = memoize((kind: NodeKind) => {
    const slots = NAME_FIELDS.map((field) => kind.indexOf(field)).filter((slot) => slot >= 0);
    const isPlace = kind.base === LOCATION || kind.name === "DILexicalBlock";
    const head = `${kind.name} `;
    const variants = (...pieces: (string | number)[]): Label[] => [["unreachable ", ...pieces], pieces];
    return {
      slots: kind.indexOf("filename") >= 0 ? [] : slots,
      named: slots.map((slot) => variants(head, slot)),
      other:
        kind === TUPLE
          ? variants(head, 0)
          : isPlace
            ? variants(head, kind.indexOf("line"), ":", kind.indexOf("column"))
            : undefined,
      distinct: kind === TUPLE ? variants(head, "distinct ", 0) : undefined,
    };
  });
  return (node) => {
    const { slots, named, other, distinct } = recipesOf(nodes.kindOf(node));
    const name = slots.findIndex((slot) => tagOf(nodes.held[nodes.firstSlot[node] + slot]) === STRING);
    const recipes = name >= 0 ? named[name] : nodes.state[node] === DISTINCT ? (distinct ?? other) : other;
    return recipes ? recipes[Number(context.survey.isReachable(node))] : labelOf(context, printer, node);
  };
}

/** The text of a string field, if the node has it. */
export function stringField({ graph, strings }: MetadataContext, node: NodeId, field: string): string | undefined {
  const value = graph.nodes.field(node, field);
  return tagOf(value) === STRING ? strings.names[payloadOf(value)] : undefined;
}

function listOf(printer: NodePrinter, { graph: { nodes } }: MetadataContext, node: NodeId): string {
  const kind = nodes.kindOf(node);
  const operands = nodes.operandsOf(node);
  if (kind !== TUPLE) return `(${printer.items(kind, operands.subarray(0, MAX_LENGTH)).join(", ")})`;
  const more = operands.length > ITEMS_SHOWN ? [`and ${operands.length - ITEMS_SHOWN} more`] : [];
  const items = [...printer.items(kind, operands.subarray(0, ITEMS_SHOWN)), ...more];
  return ` ${nodes.state[node] === DISTINCT ? "distinct " : ""}{${items.join(", ")}}`;
}

function detailOf(printer: NodePrinter, context: MetadataContext, node: NodeId): string {
  const { nodes } = context.graph;
  const kind = nodes.kindOf(node);
  const named = kind.indexOf("var") >= 0 ? nodeOf(nodes.field(node, "var")) : node;
  for (const field of NAME_FIELDS) {
    const name = stringField(context, named, field);
    if (name === undefined) continue;
    // Paths differ at their ends.
    const isLongPath = field === "filename" && name.length > MAX_PATH;
    return ` "${isLongPath ? name.replace(/^.*(?=[\\/].)/s, "...") : name.slice(0, MAX_LENGTH)}"`;
  }
  const printed = (field: string): string => printer.field(kind, nodes.operandsOf(node), kind.indexOf(field));
  if (kind.base === LOCATION || kind.name === "DILexicalBlock") return ` ${printed("line")}:${printed("column")}`;
  if (nodes.field(node, "tag") !== NULL) return ` ${printed("tag").replace("DW_TAG_", "")}`;
  return nodes.field(node, "count") === NULL ? "" : ` [${printed("count")}]`;
}
