import { isAscii, toDisplay, type ByteString } from "./bytes.ts";

/** A byte in any file of one context. Files take ranges in the order of reading, so one small integer names both. */
export type Position = number;
export const NO_POSITION: Position = 0;

/** A half-open range of one file. */
export interface Span {
  readonly start: Position;
  readonly end: Position;
}

/** One reading of a file. A file that is included twice has two, which share their text. */
export class SourceFile {
  /** The text that a preprocessor switched off in this reading, in order. */
  readonly skipped: Span[] = [];
  private lineStarts: number[] | undefined;
  private ascii: boolean | undefined;
  /** The last answer of `characterAt`. Places are mostly asked for in order, so a very long line is decoded once. */
  private counted = { position: NO_POSITION, characters: 0 };

  constructor(
    readonly path: string,
    readonly text: ByteString,
    /** The position of the first byte. */
    readonly base: Position,
    /** Where the `include` names this file; `NO_POSITION` for the root. */
    readonly includedAt: Position,
    /** Shared by all readings of this text, also through updates. */
    readonly facts = new Map<unknown, unknown>(),
  ) {}

  /** Works something out from the text, once. The function is the key, so it must be a top-level one. */
  derived<Fact>(derive: (text: ByteString) => Fact): Fact {
    if (!this.facts.has(derive)) this.facts.set(derive, derive(this.text));
    return this.facts.get(derive) as Fact;
  }

  get lineCount(): number {
    return this.lines().length;
  }

  /** Counts from 1. */
  lineAt(position: Position): number {
    const starts = this.lines();
    return lastAtOrBefore(starts.length, (index) => starts[index], position - this.base) + 1;
  }

  /** Counts bytes from 1, as LLVM's tools do. */
  columnAt(position: Position): number {
    return position - this.lineStart(this.lineAt(position)) + 1;
  }

  /** Counts UTF-16 units of the decoded line from 0, as editors do. */
  characterAt(position: Position): number {
    const lineStart = this.lineStart(this.lineAt(position));
    if ((this.ascii ??= isAscii(this.text))) return position - lineStart;
    const canGoOn = this.counted.position >= lineStart && this.counted.position <= position;
    const from = canGoOn ? this.counted : { position: lineStart, characters: 0 };
    const characters =
      from.characters + toDisplay(this.text.slice(from.position - this.base, position - this.base)).length;
    // Decoding cannot start again inside a character.
    if (isAscii(this.text.charAt(position - this.base))) this.counted = { position, characters };
    return characters;
  }

  lineStart(line: number): Position {
    return this.base + this.lines()[line - 1];
  }

  /** The line without its line end. */
  lineText(line: number): ByteString {
    const starts = this.lines();
    const text = this.text.slice(starts[line - 1], starts[line] ?? this.text.length);
    return text.endsWith("\n") ? text.slice(0, text.endsWith("\r\n") ? -2 : -1) : text;
  }

  private lines(): number[] {
    return (this.lineStarts ??= this.derived(lineStartsOf));
  }
}

function lineStartsOf(text: ByteString): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** Each file takes a whole number of these, so that most edits move no position in another file. */
const FILE_BLOCK = 4096;

/** Every file that a load has read, in the order of reading. */
export class Sources {
  readonly files: SourceFile[] = [];
  totalBytes = 0;
  private nextBase: Position = NO_POSITION + 1;
  private readonly byPath: Map<string, SourceFile>;

  /** @param earlier Those of the load before an update. */
  constructor(earlier?: Sources) {
    this.byPath = new Map(earlier?.files.map((file) => [file.path, file]));
  }

  add(path: string, text: ByteString, includedAt: Position = NO_POSITION): SourceFile {
    const known = this.byPath.get(path);
    const same = known?.text === text ? known : undefined;
    const file = new SourceFile(path, same?.text ?? text, this.nextBase, includedAt, same?.facts);
    this.byPath.set(path, file);
    // The extra position is the end of the file, where errors can point too.
    this.nextBase += Math.ceil((text.length + 1) / FILE_BLOCK) * FILE_BLOCK;
    this.totalBytes += text.length + 1;
    this.files.push(file);
    return file;
  }

  /** These files, behind those of an earlier load whose positions have all been moved below 0. */
  after(earlier: Sources, distance: number): Sources {
    const joined = new Sources();
    for (const { path, text, base, includedAt, skipped, facts } of earlier.files) {
      const file = new SourceFile(path, text, base + distance, includedAt && includedAt + distance, facts);
      for (const { start, end } of skipped) file.skipped.push({ start: start + distance, end: end + distance });
      joined.files.push(file);
    }
    for (const file of this.files) joined.files.push(file);
    return joined;
  }

  fileAt(position: Position): SourceFile {
    return this.files[lastAtOrBefore(this.files.length, (index) => this.files[index].base, position)];
  }

  textOf(span: Span): ByteString {
    const file = this.fileAt(span.start);
    return file.text.slice(span.start - file.base, span.end - file.base);
  }
}

export function lastAtOrBefore(count: number, keyAt: (index: number) => number, key: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (keyAt(middle) <= key) low = middle;
    else high = middle - 1;
  }
  return low;
}
