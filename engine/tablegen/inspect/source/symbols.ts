import { toDisplay } from "../../../context/bytes.ts";
import type { Position, Sources, Span } from "../../../context/sources.ts";
import type { Mention as AnyMention } from "../../../inspect/source/model.ts";
import type { Template } from "../../records/record.ts";
import type { SymbolKind } from "../../syntax/symbol-log.ts";
import { Token } from "../../syntax/tokens.ts";
import type { Database } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import { inFirstReading } from "../../../inspect/source/files.ts";
import { scannedFile, tokenAt, type ScannedFile } from "./scanned-file.ts";

export interface Mention extends AnyMention {
  readonly kind: SymbolKind | "NAME" | "file";
}

const NOUNS: Partial<Record<Mention["kind"], string>> = {
  argument: "template argument",
  iterator: "loop variable",
  type: "deftype",
  NAME: "implicit argument",
};

export function mentionAt(database: Database, position: Position): Mention | undefined {
  const scanned = scannedFile(database, database.context.sources.fileAt(position).path);
  const index = scanned.indexAt(position);
  const mention = [index, index - 1]
    .filter((at) => scanned.tokens[at]?.start <= position && position <= scanned.tokens[at].end)
    .map((at) => mentionOf(database, scanned, at))
    .find(Boolean);
  return mention && { ...mention, noun: NOUNS[mention.kind] };
}

export function referencesTo(database: Database, mention: Mention): Span[] {
  const uses = usesOf(database, mention);
  return mention.kind === "file" || mention.kind === "NAME" ? uses : [...uses, mention.definition];
}

/** The last class or multiclass to begin before the position in its file: the one around it, if any is. */
export function templateBefore(database: Database, position: Position): Template | undefined {
  const { context } = tableGenOf(database);
  const { scanned, index } = tokenAt(database, position);
  for (let at = index; at >= 0; at--) {
    const { kind } = scanned.tokens[at];
    const name = (kind === Token.Class || kind === Token.Multiclass) && scanned.beside(at, 1);
    if (name) return (kind === Token.Class ? context.classes : context.multiclasses).get(scanned.textOf(name));
  }
  return undefined;
}

function mentionOf(database: Database, scanned: ScannedFile, index: number): Mention | undefined {
  const { context } = tableGenOf(database);
  const token = scanned.tokens[index];
  const { start, end, symbol } = token;
  const name = scanned.textOf(token);
  if (token.kind === Token.String && scanned.beside(index, -1)?.kind === Token.Include) {
    const places = scanned.everywhere(start);
    const included = context.sources.files.find(({ includedAt }) => places.includes(includedAt));
    const top = included && inFirstReading(database, included.base);
    return top
      ? { start, end, kind: "file", name: toDisplay(name.slice(1, -1)), definition: { start: top, end: top } }
      : undefined;
  }
  const template = name === "NAME" ? templateBefore(database, start) : undefined;
  if (template) return { start, end, kind: "NAME", name, definition: spanAt(database, template.position) };
  if (!symbol) return undefined;
  // A class may be used between its declaration and its definition.
  const definition = symbol.kind === "class" ? context.classes.get(name)?.position : undefined;
  return { start, end, kind: symbol.kind, name, definition: spanAt(database, definition ?? symbol.definition) };
}

export function spanAt(database: Database, position: Position): Span {
  const { scanned, index } = tokenAt(database, position);
  const { start, end } = scanned.tokens[index];
  return { start, end };
}

function usesOf(database: Database, mention: Mention): Span[] {
  const { sources, symbols } = tableGenOf(database).context;
  const { scanned, index: definitionIndex } = tokenAt(database, mention.definition.start);
  if (mention.kind === "file") {
    const includes = scanned.readings.map(({ includedAt }) => includedAt).filter(Boolean);
    return includes.map((position) => spanAt(database, position));
  }
  if (mention.kind === "NAME") {
    const body = scanned.tokens.slice(definitionIndex);
    const next = body.findIndex(({ kind }) => kind === Token.Class || kind === Token.Multiclass);
    return body.slice(0, next < 0 ? undefined : next).filter((token) => scanned.textOf(token) === "NAME");
  }
  const definitions = new Set(scanned.everywhere(mention.definition.start));
  // One `def` may make many records. At a use, only that record is meant; at the `def`, all of them.
  const goesByName = mention.kind === "class" || (mention.kind === "def" && mention.start !== mention.definition.start);
  const uses: Span[] = [];
  for (let index = 0; index < symbols.length; index++) {
    const { position, kind, definition } = symbols.at(index);
    if (kind !== mention.kind || (kind !== "class" && !definitions.has(definition))) continue;
    const name = identifierAt(sources, position);
    if (goesByName && name !== mention.name) continue;
    const start = inFirstReading(database, position);
    uses.push({ start, end: start + name.length });
  }
  return uses;
}

/** Quicker than scanning each file that has a use. */
function identifierAt(sources: Sources, position: Position): string {
  const { text, base } = sources.fileAt(position);
  const word = /\w*/y;
  word.lastIndex = position - base;
  return word.exec(text)?.[0] ?? "";
}
