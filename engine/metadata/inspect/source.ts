import { toBytes, type ByteString } from "../../context/bytes.ts";
import type { Position, Span } from "../../context/sources.ts";
import { NO_NODE } from "../operand.ts";
import { recordRef, type RecordRef } from "../../inspect/browse/record-ref.ts";
import type { Database } from "../../inspect/database.ts";
import type { Mention } from "../../inspect/source/model.ts";
import { metadataModel } from "./model.ts";
import { globalName } from "./module/code.ts";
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
  const span = tokenAt(database, position, "node");
  if (!span) return undefined;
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

/** The function or global whose name is written at a position. */
export function globalAt(database: Database, position: Position): Mention | undefined {
  const model = metadataModel(database);
  const { sources } = model.context;
  const span = tokenAt(database, position, "name");
  const holder = span && model.module.holderNamed(globalName(sources.textOf(span)));
  if (!span || !holder) return undefined;
  const [definition = span] = mentionsIn(
    database,
    { start: holder.start, end: holder.body ?? holder.end ?? holder.start },
    holder.name,
  );
  return { ...span, kind: holder.kind, name: model.nameOf(holder), definition };
}

/** Its definition is among them. */
export function mentionsOfGlobal(database: Database, name: string): Span[] {
  const { base, start, text } = metadataModel(database).context.module;
  return mentionsIn(database, { start: base + start, end: base + text.length }, toBytes(name));
}

function mentionsIn({ context }: Database, span: Span, name: ByteString): Span[] {
  const found: Span[] = [];
  for (const { 0: token, index } of context.sources.textOf(span).matchAll(/@"[^"]*"|"[^"]*"|;.*|@[-\w$.]+/g))
    if (token[0] === "@" && globalName(token) === name)
      found.push({ start: span.start + index, end: span.start + index + token.length });
  return found;
}

function tokenAt({ context }: Database, position: Position, wanted: IrTokenKind): Span | undefined {
  const file = context.sources.fileAt(position);
  const line = file.lineAt(position);
  const base = file.lineStart(line);
  const token = irTokens(file.lineText(line)).find(
    ({ kind, start, end }) => kind === wanted && base + start <= position && position <= base + end,
  );
  return token && { start: base + token.start, end: base + token.end };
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
