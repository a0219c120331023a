// The shape of a file's text: its statements, what can be folded, and its includes.
import { NO_POSITION, type Span } from "../../../context/sources.ts";
import type { Database } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import { Token } from "../../syntax/tokens.ts";
import { writtenText } from "../explain/written-text.ts";
import { scannedFile, type ScannedFile } from "../source/scanned-file.ts";
import { CLOSING, findOutsideBrackets, OPENING, RECORDS, statementsOf, type Statement } from "../source/statements.ts";
import { spanAt } from "../source/symbols.ts";
import { declaredName, membersOf, parametersIn } from "./declarations.ts";

const TEXT_LENGTH = 80;
const NAME_ENDS = [Token.Colon, Token.Less, Token.LeftBrace, Token.Semicolon];

export type OutlineKind =
  "class" | "multiclass" | "def" | "defm" | "defset" | "defvar" | "deftype" | "field" | "argument";

export interface OutlineEntry {
  readonly kind: OutlineKind;
  readonly name: string;
  readonly detail: string;
  readonly location: SourceLocation;
  readonly nameLocation: SourceLocation;
  readonly children: OutlineEntry[];
}

export interface Fold {
  readonly line: number;
  readonly endLine: number;
  readonly kind?: "comment" | "region";
}

/** What a `let`, `foreach` or `if` holds is listed in its place. */
export function outline(database: Database, path: string): OutlineEntry[] {
  const scanned = scannedFile(database, path);
  const top: OutlineEntry[] = [];
  const holders = new Map<Statement | undefined, OutlineEntry[]>([[undefined, top]]);
  for (const statement of statementsOf(scanned)) {
    const siblings = holders.get(statement.outer) as OutlineEntry[];
    const entry = entryOf(database, scanned, statement);
    if (entry) siblings.push(entry);
    holders.set(statement, entry?.children ?? siblings);
  }
  return top;
}

function entryOf(database: Database, scanned: ScannedFile, statement: Statement): OutlineEntry | undefined {
  const { kind, at, headEnd } = statement;
  if (kind === Token.Let || kind === Token.Foreach || kind === Token.If) return undefined;
  const { tokens } = scanned;
  const spanOf = (first: number, next: number): Span => ({ start: tokens[first].start, end: tokens[next - 1].end });
  const textOf = (first: number, next: number): string =>
    first < next ? writtenText(database.context.sources, spanOf(first, next), TEXT_LENGTH) : "";
  const entry = (own: OutlineKind, whole: Span, name: Span, text: string, detail: string): OutlineEntry => ({
    kind: own,
    name: text,
    detail,
    location: locateSpan(database, whole),
    nameLocation: locateSpan(database, name),
    children: [],
  });
  const keyword = scanned.textOf(tokens[at]) as OutlineKind;
  if (!RECORDS.includes(kind) && kind !== Token.Multiclass) {
    const name = declaredName(tokens, at + 1, headEnd);
    return name === undefined ? undefined : entry(keyword, statement, tokens[name], textOf(name, name + 1), keyword);
  }
  const nameEnd = Math.min(headEnd, findOutsideBrackets(tokens, at + 1, NAME_ENDS));
  const colon = Math.min(
    headEnd,
    findOutsideBrackets(tokens, nameEnd, [Token.Colon, Token.LeftBrace, Token.Semicolon]),
  );
  const name = textOf(at + 1, nameEnd).trim();
  const parents = textOf(colon + 1, headEnd).trim();
  const own = name
    ? entry(keyword, statement, spanOf(at + 1, nameEnd), name, parents ? `${keyword} : ${parents}` : keyword)
    : entry(keyword, statement, tokens[at], `${keyword} : ${/^\w*/.exec(parents)?.[0]}`, parents);
  for (const { kind, first, name, next } of [...parametersIn(scanned, statement), ...membersOf(scanned, statement)])
    own.children.push(entry(kind, spanOf(first, next), tokens[name], textOf(name, name + 1), textOf(first, name)));
  return own;
}

/** A closing bracket or `#endif` that starts its line stays in view. Of folds that start on one line, the longest counts. */
export function folds(database: Database, path: string): Fold[] {
  const scanned = scannedFile(database, path);
  const { tokens, file } = scanned;
  const found = new Map<number, Fold>();
  const startsLine = (at: number): boolean =>
    at === 0 || file.lineAt(tokens[at - 1].end) < file.lineAt(tokens[at].start);
  const add = (first: number, last: number, kind?: Fold["kind"]): void => {
    const isCloser = CLOSING.includes(tokens[last].kind) || tokens[last].kind === Token.Directive;
    const line = file.lineAt(tokens[first].start);
    const endLine = file.lineAt(tokens[last].end) - Number(isCloser && startsLine(last));
    if (endLine > (found.get(line)?.endLine ?? line)) found.set(line, { line, endLine, kind });
  };
  for (const { at, next } of statementsOf(scanned)) add(at, Math.min(next, tokens.length) - 1);
  const brackets: number[] = [];
  const conditions: number[] = [];
  let firstComment = 0;
  tokens.forEach(({ kind, start }, at) => {
    if (OPENING.includes(kind)) brackets.push(at);
    else if (CLOSING.includes(kind)) add(brackets.pop() ?? at, at);
    else if (kind === Token.Code) add(at, at);
    else if (kind === Token.Directive) {
      const text = scanned.textOf(tokens[at]);
      if (text === "#else" || text === "#endif") add(conditions.pop() ?? at, at, "region");
      if (text === "#else" || text.startsWith("#if")) conditions.push(at);
    } else if (kind === Token.Comment) {
      const goesOn =
        tokens[at - 1]?.kind === Token.Comment && file.lineAt(start) === file.lineAt(tokens[at - 1].end) + 1;
      if (!goesOn || !startsLine(at - 1)) firstComment = at;
      add(firstComment, at, "comment");
    }
  });
  return [...found.values()].sort((left, right) => left.line - right.line);
}

/** Where the file names another, without the quotes. */
export function includeLinks(database: Database, path: string): { location: SourceLocation; target: string }[] {
  const { sources } = database.context;
  const links = new Map<number, { location: SourceLocation; target: string }>();
  for (const { includedAt, path: target } of sources.files) {
    if (includedAt === NO_POSITION || sources.fileAt(includedAt).path !== path) continue;
    const { start, end } = spanAt(database, includedAt);
    links.set(start, { location: locateSpan(database, { start: start + 1, end: end - 1 }), target });
  }
  return [...links.values()];
}
