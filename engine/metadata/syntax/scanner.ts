import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Context } from "../../context/context.ts";
import type { Message } from "../../context/diagnostics.ts";
import type { LimitName } from "../../context/limits.ts";
import { blamingNul } from "../../context/nul-byte.ts";
import type { Position, SourceFile } from "../../context/sources.ts";
import * as messages from "../messages.ts";
import { narrow, type Integer } from "../operand.ts";
import { spellName, unescape } from "../pools/quoting.ts";
import * as char from "./characters.ts";

/** Zeros after the text, so that loops and a short look ahead need no check for its end. */
const PADDING = 4;
const IS_IN_LINE = char.byteSet(/[^\0\r\n]/);
const SHORT_DIGITS = 8;
const IS_DIGIT = char.byteSet(/\d/);
const IS_IN_VALUE_NAME = char.byteSet(/[-\w$.]/);
/** Digits end at the first letter, as in `[2x i8]`, unless they start a label or a float. */
const INTEGER = /(?!0x)-?\d+(?![\d.]|[-\w$.]*:)|([us])(0x[\da-fA-F]+)\b/y;

/** A cursor over a file's bytes. There are no token objects: each reader asks for what the grammar allows next. */
export class Scanner {
  readonly text: ByteString;
  readonly bytes: Uint8Array;
  /** The position of offset 0. */
  readonly base: Position;
  /** The offset of the next byte. */
  at = 0;
  depth = 0;

  constructor(
    private readonly context: Context,
    file: Pick<SourceFile, "text" | "base">,
  ) {
    this.text = file.text;
    this.base = file.base;
    this.bytes = new Uint8Array(file.text.length + PADDING);
    Buffer.from(this.bytes.buffer).write(file.text, "latin1");
  }

  get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  /** Moves past blanks and comments, and returns the next byte. */
  peek(): number {
    const bytes = this.bytes;
    let byte = bytes[this.at];
    if (byte === char.SPACE) byte = bytes[++this.at];
    return byte > char.SPACE && byte !== char.SEMICOLON && byte !== char.SLASH ? byte : this.skipBlanks();
  }

  eat(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  expect(byte: number): void {
    if (!this.eat(byte)) this.expected(`'${String.fromCharCode(byte)}'`);
  }

  /** After an item of a list: whether another follows. If not, moves past the closing bracket. */
  continues(close: number): boolean {
    let byte = this.bytes[this.at];
    if (byte !== char.COMMA && byte !== close) {
      byte = this.peek();
      if (byte !== char.COMMA && byte !== close) this.expected(`',' or '${String.fromCharCode(close)}'`);
    }
    this.at += this.bytes[this.at + 1] === char.SPACE && byte === char.COMMA ? 2 : 1;
    return byte === char.COMMA;
  }

  /** The items up to and past `close`. */
  list<Item>(close: number, item: () => Item): Item[] {
    const items: Item[] = [];
    if (this.eat(close)) return items;
    do {
      if (items.push(item()) > this.context.limits.listLength) this.refuse("listLength");
    } while (this.continues(close));
    return items;
  }

  /** The next keyword; empty if there is none. */
  word(): string {
    this.peek();
    const start = this.at;
    this.skipWhile(char.IS_WORD);
    return this.text.slice(start, this.at);
  }

  peekWord(): string {
    const word = this.word();
    this.at -= word.length;
    return word;
  }

  eatWord(word: string): boolean {
    if (this.peek() !== word.charCodeAt(0) || !this.isAtWord(word)) return false;
    this.at += word.length;
    return true;
  }

  isAtWord(word: string): boolean {
    const { bytes, at } = this;
    for (let index = 0; index < word.length; index++) if (bytes[at + index] !== word.charCodeAt(index)) return false;
    return char.IS_WORD[bytes[at + word.length]] === 0;
  }

  expectWord(word: string): void {
    if (!this.eatWord(word)) this.expected(`'${word}'`);
  }

  /** Moves past whichever of `labels` is next, and returns its index or -1. `likeliest` is tried first. */
  label(labels: readonly Uint8Array[], likeliest: number): number {
    const { bytes, at } = this;
    const count = labels.length;
    for (let tried = 0, index = likeliest; tried < count; tried++, index++) {
      if (index === count) index = 0;
      const label = labels[index];
      const length = label.length;
      let matched = 0;
      while (matched < length && label[matched] === bytes[at + matched]) matched++;
      if (matched < length) continue;
      this.at = at + length + (bytes[at + length] === char.SPACE ? 1 : 0);
      return index;
    }
    this.peek();
    return this.at > at ? this.label(labels, likeliest) : -1;
  }

  string(): ByteString {
    if (this.peek() !== char.QUOTE) this.expected("a string");
    const start = this.at;
    this.skipString();
    if (this.at - start - 2 > this.context.limits.stringBytes) this.refuse("stringBytes", start);
    return unescape(this.text.slice(start + 1, this.at - 1));
  }

  /** A sigil and the name after it, in its one spelling. */
  name(): ByteString {
    const start = this.at;
    if (this.bytes[start + 1] === char.QUOTE) return this.text[this.at++] + spellName(this.string());
    this.skipName();
    const name = this.text.slice(start, this.at);
    // `@007` is `@7`.
    return this.bytes[start + 1] === char.ZERO ? name.replace(/(?<=^.)0+(?=\d)/, "") : name;
  }

  skipName(): void {
    const sigil = this.bytes[this.at++];
    const first = this.at;
    if (this.bytes[first] === char.QUOTE) return this.skipString();
    this.skipWhile(char.isDigit(this.bytes[first]) ? IS_DIGIT : sigil === char.BANG ? char.IS_NAME : IS_IN_VALUE_NAME);
    if (this.at === first) this.expected("a name");
  }

  /** Whether a label such as `entry:` is at the cursor. */
  isAtLabel(): boolean {
    let at = this.at;
    while (IS_IN_VALUE_NAME[this.bytes[at]] === 1) at++;
    return this.bytes[at] === char.COLON;
  }

  isAtInteger(): boolean {
    const byte = this.peek();
    if (byte === char.LOWER_U || byte === char.LOWER_S) return this.text.startsWith("0x", this.at + 1);
    return char.isDigit(byte) || (byte === char.MINUS && char.isDigit(this.bytes[this.at + 1]));
  }

  /** `what` names it in an error. */
  integer(what: string): Integer {
    this.peek();
    const value = this.shortNumber(this.at);
    return value >= 0 ? value : this.unusualInteger(what);
  }

  /** An integer from `min` to `max`. `subject` is what must lie there. */
  integerIn(min: Integer, max: Integer, subject: string, what = "an integer"): Integer {
    const first = this.peek();
    const start = this.at;
    const value = this.integer(what);
    if (value < min || value > max) this.fail(messages.outOfRange(subject, min, max), start);
    if (min >= 0 && (first === char.MINUS || first === char.LOWER_S)) this.fail(messages.signedNumber(subject), start);
    return value;
  }

  /** Refuses a number that is too long to convert. */
  limitDigits(literal: RegExpExecArray): void {
    if (literal[0].length * 3 > this.context.limits.bitWidth) this.refuse("bitWidth", literal.index);
  }

  /** Moves past the digits at `start` if they fit in an operand, as nearly all do. Otherwise stays, and gives -1. */
  shortNumber(start: number): number {
    const bytes = this.bytes;
    let at = start;
    let value = 0;
    let byte = bytes[at];
    while (byte >= char.ZERO && byte <= char.NINE && at - start < SHORT_DIGITS) {
      value = value * 10 + (byte - char.ZERO);
      byte = bytes[++at];
    }
    if (at === start || char.IS_NAME[byte] === 1) return -1;
    this.at = at;
    return value;
  }

  /** The text that a sticky pattern matches next. */
  match(pattern: RegExp): RegExpExecArray | null {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at += found[0].length;
    return found;
  }

  /** Moves past a string, a name with its sigil, a word, a number, or else one byte. */
  skipToken(): void {
    const byte = this.peek();
    const hasSigil = byte === char.AT || byte === char.PERCENT || byte === char.BANG || byte === char.HASH;
    if (hasSigil) this.at++;
    if (this.bytes[this.at] === char.QUOTE) this.skipString();
    else if (hasSigil && char.isDigit(this.bytes[this.at])) this.skipWhile(IS_DIGIT);
    else if (hasSigil || char.IS_NAME[byte] === 1) this.skipWhile(char.IS_NAME);
    else this.at++;
  }

  /** Moves past a token, or past an opening bracket and everything up to its match. */
  skipGroup(): void {
    this.peek();
    const start = this.at;
    let depth = 0;
    do {
      depth += char.nestingOf(this.peek());
      if (this.isAtEnd) this.fail(messages.unclosed("bracket"), start);
      this.skipToken();
    } while (depth > 0);
  }

  skipWhile(set: Uint8Array): void {
    const bytes = this.bytes;
    let at = this.at;
    while (set[bytes[at]] === 1) at++;
    this.at = at;
  }

  /** Every reader that can call itself counts its levels here. */
  enter(): void {
    if (++this.depth > this.context.limits.nestingDepth) this.refuse("nestingDepth");
  }

  leave(): void {
    this.depth--;
  }

  expected(what: string): never {
    this.peek();
    const token = /^(?:[!@%#]?[-\w$.]+|[^])/.exec(this.text.slice(this.at, this.at + 40))?.[0];
    const shown =
      token === '"' ? "a string" : token && /^[ -~]/.test(token) ? `'${toDisplay(token)}'` : "a byte that is not text";
    const message = messages.expected(what, this.isAtEnd ? "the end of the file" : shown);
    const position = this.base + Math.min(this.at, this.text.length);
    return this.fail(blamingNul(message, this.context.sources.fileAt(position), position));
  }

  fail(message: Message, offset = this.at): never {
    return this.context.diagnostics.stop(message, this.base + Math.min(offset, this.text.length));
  }

  failAsRepeat(name: ByteString, offset: number, first: Position): never {
    const note = { text: "the first definition is here", position: first };
    return this.context.diagnostics.stop(messages.definedTwice(toDisplay(name)), this.base + offset, [note]);
  }

  refuse(limit: LimitName, offset = this.at): never {
    return this.context.refuse(limit, this.base + offset);
  }

  skipString(): void {
    const end = this.text.indexOf('"', this.at + 1);
    if (end < 0) this.fail(messages.unclosed("string"));
    this.at = end + 1;
  }

  /** Up to the line's end, which for LLVM may be a lone carriage return. */
  skipLine(): void {
    for (this.skipWhile(IS_IN_LINE); this.bytes[this.at] === char.END && !this.isAtEnd; this.skipWhile(IS_IN_LINE))
      this.at++;
  }

  private skipBlanks(): number {
    const { bytes, text } = this;
    for (;;) {
      const byte = bytes[this.at];
      if (byte === char.SEMICOLON) this.skipLine();
      else if (byte === char.SLASH && bytes[this.at + 1] === char.STAR) {
        const end = text.indexOf("*/", this.at + 2);
        if (end < 0) this.fail(messages.unclosed("comment"));
        this.at = end + 2;
      } else if (byte === char.ESCAPE) this.fail(messages.colourCodes());
      else if (byte <= char.SPACE && this.at < text.length) this.at++;
      else return byte;
    }
  }

  /** Negative, long or hexadecimal. */
  private unusualInteger(what: string): Integer {
    const found = this.match(INTEGER) ?? this.expected(what);
    this.limitDigits(found);
    const value = BigInt(found[2] ?? found[0]);
    // After `s0x`, the highest bit that is set is the sign.
    return narrow(found[1] === "s" ? BigInt.asIntN(value.toString(2).length, value) : value);
  }
}
