import { toDisplay } from "../../context/bytes.ts";
import type { Run, SourceModel, Style } from "../../inspect/source/model.ts";
import { NO_NODE } from "../operand.ts";
import { asInSource, whereInSource } from "./debug/words.ts";
import { metadataModel } from "./model.ts";
import { recordOnLine, remarksIn } from "./source-notes.ts";
import { globalAt, irTokens, mentionsOf, mentionsOfGlobal, nodeAt, type IrTokenKind } from "./source.ts";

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
    return node
      ? { ...node.span, kind: "node", name: node.record.name, definition: node.definition }
      : globalAt(database, position);
  },

  referencesTo: (database, { kind, name, definition }) =>
    kind === "node" ? [...mentionsOf(database, name), definition] : mentionsOfGlobal(database, name),

  detailsOf(database, { start, name }) {
    const model = metadataModel(database);
    const record = model.findDef(name);
    const described =
      record && ("node" in record ? record.node : "holder" in record ? NO_NODE : model.module.subprogramOf(record));
    const inSource = described && (whereInSource(model.info, described) ?? asInSource(model.info, described));
    const text = nodeAt(database, start)?.text ?? "";
    const shown = toDisplay(text.slice(0, NODE_LENGTH)) + (text.length > NODE_LENGTH ? "…" : "");
    const facts = [
      ...(shown ? [{ label: "is", value: [shown] }] : []),
      ...(inSource ? [{ label: "in source", value: [inSource] }] : []),
    ];
    return { facts, opens: { subject: { kind: "def", name } } };
  },

  // eslint-disable-next-line require-yield
  *notesIn(database, _path, span) {
    return remarksIn(database, span);
  },

  // eslint-disable-next-line require-yield
  *madeOnLine(database, _path, line) {
    const model = metadataModel(database);
    const record = recordOnLine(model, line.start)?.record;
    if (!record) return undefined;
    // A node that merged keeps its number, and so its story.
    const name = /^\s*(!\d+)/.exec(model.context.sources.textOf(line))?.[1] ?? model.nameOf(record);
    return { subject: { kind: "def", name } };
  },

  colourer: () => (_line, text) =>
    irTokens(text).flatMap(({ start, end, kind }): Run[] => (STYLES[kind] ? [[start, end, STYLES[kind]]] : [])),
};
