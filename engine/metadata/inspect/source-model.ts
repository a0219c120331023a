import { toDisplay } from "../../context/bytes.ts";
import type { Run, SourceModel, Style } from "../../inspect/source/model.ts";
import { irTokens, mentionsOf, nodeAt, type IrTokenKind } from "./source.ts";

const NODE_LENGTH = 600;

const STYLES: Partial<Record<IrTokenKind, Style>> = {
  comment: "comment",
  string: "string",
  number: "number",
  node: "record",
  kind: "keyword",
  keyword: "keyword",
  type: "keyword",
  name: "variable",
};

export const sourceModel: SourceModel = {
  mentionAt(database, position) {
    const node = nodeAt(database, position);
    return node && { ...node.span, kind: "node", name: node.record.name, definition: node.definition };
  },

  referencesTo: (database, { name, definition }) => [...mentionsOf(database, name), definition],

  detailsOf(database, { start, name }) {
    const text = nodeAt(database, start)?.text ?? "";
    const shown = toDisplay(text.slice(0, NODE_LENGTH)) + (text.length > NODE_LENGTH ? "…" : "");
    return { facts: [{ label: "is", value: [shown] }], opens: { subject: { kind: "def", name } } };
  },

  colourer: () => (_line, text) =>
    irTokens(text).flatMap(({ start, end, kind }): Run[] => (STYLES[kind] ? [[start, end, STYLES[kind]]] : [])),
};
