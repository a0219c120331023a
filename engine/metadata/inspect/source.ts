import type { ByteString } from "../../context/bytes.ts";
import type { Position, Span } from "../../context/sources.ts";
import { NO_NODE } from "../operand.ts";
import { recordRef, type RecordRef } from "../../inspect/browse/record-ref.ts";
import type { Database } from "../../inspect/database.ts";
import { metadataModel } from "./model.ts";
import { sitesByNode, usersByNode } from "./uses.ts";

export type IrTokenKind = "comment" | "string" | "node" | "kind" | "name" | "field" | "number" | "type" | "keyword";

/** Offsets are those of the text that was given. */
export interface IrToken {
  readonly kind: IrTokenKind;
  readonly start: number;
  readonly end: number;
}

const PATTERNS: readonly (readonly [IrTokenKind, RegExp])[] = [
  ["comment", /;.*|\/\*.*?(?:\*\/|$)/],
  ["name", /[@%$](?:"[^"]*"?|[-\w$.]+)|#\d+/],
  ["string", /[c!]?"[^"]*"?/],
  ["node", /!\d+/],
  ["kind", /!\w+(?=\()/],
  ["keyword", /[!#][-\w$.\\]+/],
  ["field", /[-\w$.]+:/],
  ["number", /[-+]?\d[\w.]*(?:[-+]\d+)?|(?:DW_|DIFlag|DISPFlag|CSK_)\w+|(?:true|false|null|undef|poison)\b/],
  ["type", /(?:i\d+|ptr|void|half|bfloat|float|double|\w*fp(?:80|128)|label|metadata|token)\b/],
  ["keyword", /[a-zA-Z_]\w*/],
];
const TOKEN = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern.source})`).join("|"), "g");

/** For highlighting one line, as bytes or decoded. LLVM prints no token across lines, so a line needs no others. */
export function irTokens(line: string): IrToken[] {
  return Array.from(line.matchAll(TOKEN), (found) => ({
    kind: PATTERNS[found.findIndex((group, index) => index > 0 && group !== undefined) - 1][0],
    start: found.index,
    end: found.index + found[0].length,
  }));
}

export interface NodeMention {
  /** The `!42` under the cursor. */
  readonly span: Span;
  /** Where that number is defined. */
  readonly definition: Span;
  /** Under the name that is written, so that opening it tells of a merge. The label is the survivor's. */
  readonly record: RecordRef;
  /** The survivor's definition, for a hover. */
  readonly text: ByteString;
}

/** The defined node whose number is written at a position. */
export function nodeAt(database: Database, position: Position): NodeMention | undefined {
  const model = metadataModel(database);
  const { sources, survey, graph } = model.context;
  const file = sources.fileAt(position);
  const line = file.lineAt(position);
  const base = file.lineStart(line);
  const token = irTokens(file.lineText(line)).find(
    ({ kind, start, end }) => kind === "node" && base + start <= position && position <= base + end,
  );
  if (!token) return undefined;
  const span = { start: base + token.start, end: base + token.end };
  const name = sources.textOf(span);
  const node = survey.find(name);
  const survivor = graph.nodes.survivorOf(node);
  if (node === NO_NODE || !graph.nodes.isLive(survivor)) return undefined;
  return {
    span,
    definition: { start: graph.nodes.start[node], end: graph.nodes.start[node] + name.length },
    record: { ...recordRef(model, model.recordOf(survivor)), name },
    text: model.printer.definition(survivor),
  };
}

/** Every `!42` that came to mean the same node as this name, in attachments, calls and surviving nodes, in order. */
export function mentionsOf(database: Database, name: string): Span[] {
  const { context } = metadataModel(database);
  const { sources, survey, sites } = context;
  const { nodes } = context.graph;
  const node = nodes.survivorOf(survey.find(name));
  if (!nodes.isLive(node)) return [];
  const spans = new Map<Position, Span>();
  for (const index of database.index(sitesByNode).of(node)) spans.set(sites.at(index).start, sites.at(index));
  for (const user of new Set(database.index(usersByNode).of(node))) {
    const base = nodes.start[user];
    const text = sources.textOf({ start: base, end: nodes.end[user] });
    for (const { kind, start, end } of irTokens(text)) {
      if (kind !== "node" || start === 0 || nodes.survivorOf(survey.find(text.slice(start, end))) !== node) continue;
      spans.set(base + start, { start: base + start, end: base + end });
    }
  }
  return [...spans.values()].map(({ start, end }) => ({ start, end })).sort((left, right) => left.start - right.start);
}
