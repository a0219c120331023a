import type { ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { lastAtOrBefore, type Position, type SourceFile, type Span } from "../../../context/sources.ts";
import { Scanner } from "../../syntax/scanner.ts";
import type { SymbolUse } from "../../syntax/symbol-log.ts";
import { KEYWORDS, Token } from "../../syntax/tokens.ts";
import type { Database } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import { neverRead, readingsOf } from "../../../inspect/source/files.ts";

/** Stands for a whole stretch of text that the preprocessor switched off. */
export const SWITCHED_OFF = -1;

export interface ScannedToken extends Span {
  readonly kind: Token | typeof SWITCHED_OFF;
  /** What the parser took an identifier for. */
  readonly symbol: SymbolUse | undefined;
}

/** The tokens of one TableGen file, comments included, at the positions of its first reading. */
export class ScannedFile {
  readonly file: SourceFile;
  readonly tokens: ScannedToken[] = [];

  constructor(
    readonly readings: readonly SourceFile[],
    symbols: ReadonlyMap<Position, SymbolUse>,
  ) {
    const { text, base } = (this.file = readings[0]);
    const scanner = new Scanner(text);
    const unread = neverRead(readings).reverse();
    for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
      const start = base + scanner.start;
      const off = unread.at(-1);
      if (off && start >= off.start) {
        this.tokens.push({ ...off, kind: SWITCHED_OFF, symbol: undefined });
        scanner.end = off.end - base;
        scanner.atLineStart = true;
        unread.pop();
        continue;
      }
      const kind = token === Token.Identifier ? (KEYWORDS.get(text.slice(scanner.start, scanner.end)) ?? token) : token;
      this.tokens.push({ start, end: base + scanner.end, kind, symbol: symbols.get(start) });
    }
  }

  /** Of the last token that starts at or before the position. */
  indexAt(position: Position): number {
    return lastAtOrBefore(this.tokens.length, (index) => this.tokens[index].start, position);
  }

  /** The next token, or with a step of -1 the previous one, that is no comment. */
  beside(index: number, step: 1 | -1): ScannedToken | undefined {
    do index += step;
    while (this.tokens[index]?.kind === Token.Comment);
    return this.tokens[index];
  }

  textOf({ start, end }: Span): ByteString {
    return this.file.text.slice(start - this.file.base, end - this.file.base);
  }

  /** The same byte in each reading. */
  everywhere(position: Position): Position[] {
    return this.readings.map(({ base }) => position - this.file.base + base);
  }
}

export function scannedFile(database: Database, path: string): ScannedFile {
  return database.index(scannedFiles)(path);
}

/** The token that starts at a position of any reading. */
export function tokenAt(database: Database, position: Position): { scanned: ScannedFile; index: number } {
  const file = database.context.sources.fileAt(position);
  const scanned = scannedFile(database, file.path);
  return { scanned, index: scanned.indexAt(position - file.base + scanned.file.base) };
}

function scannedFiles(database: Database): (path: string) => ScannedFile {
  return memoize((path) => {
    const readings = readingsOf(database, path);
    return new ScannedFile(readings, symbolsIn(database, readings));
  });
}

function symbolsIn(database: Database, readings: readonly SourceFile[]): Map<Position, SymbolUse> {
  const log = tableGenOf(database).context.symbols;
  const symbols = new Map<Position, SymbolUse>();
  const last = readings[readings.length - 1];
  for (const symbol of log.between(readings[0].base, last.base + last.text.length)) {
    const reading = readings[lastAtOrBefore(readings.length, (at) => readings[at].base, symbol.position)];
    const offset = symbol.position - reading.base;
    if (offset < 0 || offset >= reading.text.length) continue;
    // In `def i#x`, the `i` is first a use of a variable and then the def's place. The use says more.
    if (!symbols.has(readings[0].base + offset)) symbols.set(readings[0].base + offset, symbol);
  }
  return symbols;
}
