import type { ByteString } from "../../context/bytes.ts";
import type { Message } from "../../context/diagnostics.ts";
import * as messages from "../messages.ts";
import { hashWith } from "../values/text-hash.ts";
import { PUNCTUATION, Token } from "./tokens.ts";

const enum Char {
  Tab = 9,
  Newline = 10,
  Return = 13,
  Space = 32,
  Bang = 33,
  Quote = 34,
  Hash = 35,
  Dollar = 36,
  Star = 42,
  Plus = 43,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  LeftBracket = 91,
  Backslash = 92,
  RightBracket = 93,
  LeftBrace = 123,
}

const enum Trait {
  Letter = 1,
  Digit = 2,
  Underscore = 4,
  WordStart = Letter | Underscore,
  Word = WordStart | Digit,
}

const LOOK_AHEAD = 2;
const LONGEST_CHARACTER = 4;
const TRAITS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[A-Za-z]/.test(character)
    ? Trait.Letter
    : /[0-9]/.test(character)
      ? Trait.Digit
      : character === "_"
        ? Trait.Underscore
        : 0;
});
const SINGLE_TOKENS = Uint8Array.from(
  { length: 256 },
  (_, code) => PUNCTUATION.get(String.fromCharCode(code)) ?? Token.Invalid,
);

/** V8 reads these faster than a string. The zeros after them spare each loop a test for the end. */
export function bytesOf(text: ByteString): Uint8Array {
  const bytes = Buffer.alloc(text.length + LOOK_AHEAD);
  bytes.write(text, "latin1");
  return bytes;
}

/** Cuts one file into tokens, comments and directives included. It finds their extent; the lexer takes their values. */
export class Scanner {
  start = 0;
  end = 0;
  /** Why the last token was `Invalid`. */
  fault: { readonly message: Message; readonly offset: number } | undefined = undefined;
  /** Whether only blanks and comments stand before the next token on its line. */
  atLineStart = true;
  /** Of the last identifier, or of the last `$name` without its `$`. */
  hash = 0;

  constructor(
    readonly text: ByteString,
    readonly bytes = bytesOf(text),
  ) {}

  /** Keywords come as identifiers. */
  next(): Token {
    const { bytes } = this;
    let at = this.end;
    let code = bytes[at];
    for (; code <= Char.Space; code = bytes[++at]) {
      if (code === Char.Newline || code === Char.Return) this.atLineStart = true;
      else if (code !== Char.Space && code !== Char.Tab) break;
    }
    this.start = at;
    this.end = at + 1;
    if (code === Char.Slash) return this.comment();
    const wasAtLineStart = this.atLineStart;
    this.atLineStart = false;
    if ((TRAITS[code] & Trait.WordStart) !== 0) return this.word(Token.Identifier, at);
    if (TRAITS[code] === Trait.Digit) return this.numberOrName();
    switch (code) {
      case Char.Quote:
        return this.string();
      case Char.LeftBracket:
        return this.bytes[at + 1] === Char.LeftBrace ? this.code() : Token.LeftBracket;
      case Char.Bang:
        return this.has(at + 1, Trait.Letter)
          ? this.run(Token.Operator, Trait.Letter)
          : this.invalid(messages.nameMissing("an operator's name", "'!'"), at);
      case Char.Dollar:
        return this.has(at + 1, Trait.WordStart)
          ? this.word(Token.DagName, at + 1)
          : this.invalid(messages.nameMissing("a name that begins with a letter or '_'", "'$'"), at);
      case Char.Minus:
      case Char.Plus:
        return this.has(at + 1, Trait.Digit) ? this.run(Token.Integer, Trait.Digit) : SINGLE_TOKENS[code];
      case Char.Dot:
        if (this.bytes[at + 1] !== Char.Dot) return Token.Dot;
        return this.matches(/\.\.\./y) ? Token.Ellipsis : this.invalid(messages.expected("'.' or '...'", "'..'"), at);
      case Char.Hash:
        return wasAtLineStart && this.directive() ? Token.Directive : Token.Paste;
    }
    if (at >= this.text.length) {
      this.end = at;
      return Token.End;
    }
    return SINGLE_TOKENS[code] === Token.Invalid
      ? this.invalid(messages.strayCharacter(this.text.slice(at, at + LONGEST_CHARACTER)), at)
      : SINGLE_TOKENS[code];
  }

  /** Whether a directive begins at `start`. If so, it is the token. The reference misses one that ends the file. */
  directive(): boolean {
    return this.matches(/#(?:ifdef|ifndef|else|endif|define)(?=[ \t\r\n]|\/[/*])/y) || this.matches(/#endif$/y);
  }

  private skipLine(): void {
    this.matches(/[^\r\n]*/y);
  }

  private has(at: number, trait: Trait): boolean {
    return (TRAITS[this.bytes[at]] & trait) !== 0;
  }

  private run(token: Token, trait: Trait): Token {
    let at = this.end;
    while (this.has(at, trait)) at++;
    this.end = at;
    return token;
  }

  private word(token: Token, start: number): Token {
    const { bytes } = this;
    let at = start;
    let hash = 0;
    for (let code = bytes[at]; (TRAITS[code] & Trait.Word) !== 0; code = bytes[++at]) hash = hashWith(hash, code);
    this.end = at;
    this.hash = hash;
    return token;
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  /** A name may begin with digits, unless it could be a hex or binary number. */
  private numberOrName(): Token {
    this.run(Token.Integer, Trait.Digit);
    if (!this.has(this.end, Trait.WordStart)) return Token.Integer;
    if (this.matches(/0x[0-9a-fA-F]+/y)) return Token.Integer;
    if (this.matches(/0b[01]+/y)) return Token.Binary;
    return this.matches(/\d+(?=x[0-9a-fA-F]|b[01])/y) ? Token.Integer : this.word(Token.Identifier, this.start);
  }

  private string(): Token {
    for (let code = this.bytes[this.end]; code !== Char.Quote; code = this.bytes[++this.end]) {
      if (code === Char.Newline || code === Char.Return || this.end >= this.text.length) {
        return this.invalid(messages.unterminated("string", "quote on its line"), this.start + 1);
      }
      if (code === Char.Backslash && !/^["'\\tn]?$/.test(this.text.charAt(++this.end)))
        return this.invalid(messages.invalidEscape(), this.end);
    }
    this.end++;
    return Token.String;
  }

  /** A `}` takes the character after it along, so `}}]` does not close the block. */
  private code(): Token {
    const { text, start } = this;
    let brace = text.indexOf("}", start + 2);
    while (brace >= 0 && this.bytes[brace + 1] !== Char.RightBracket) brace = text.indexOf("}", brace + 2);
    this.end = brace < 0 ? text.length : brace + 2;
    if (brace >= 0) return this.withoutNul(Token.Code, "code block");
    const seemsClosed = text.includes("}]", start);
    return this.invalid(seemsClosed ? messages.codeEndsInBraces() : messages.unterminated("code block", "}]"), start);
  }

  private comment(): Token {
    const second = this.bytes[this.end];
    if (second === Char.Slash) {
      this.skipLine();
      return Token.Comment;
    }
    if (second !== Char.Star) return this.invalid(messages.strayCharacter("/"), this.start);
    return this.skipBlockComment()
      ? this.withoutNul(Token.Comment, "comment")
      : this.invalid(messages.unterminated("comment", "*/"), this.start);
  }

  private withoutNul(token: Token, what: string): Token {
    return this.text.slice(this.start, this.end).includes("\0")
      ? this.invalid(messages.nulInside(what), this.start)
      : token;
  }

  /** They nest. */
  private skipBlockComment(): boolean {
    const edge = /\/\*|\*\//g;
    edge.lastIndex = this.start + 2;
    for (let depth = 1; depth > 0;) {
      const found = edge.exec(this.text);
      this.end = found ? edge.lastIndex : this.text.length;
      if (!found) return false;
      depth += found[0] === "/*" ? 1 : -1;
    }
    return true;
  }

  private invalid(message: Message, offset: number): Token {
    this.fault = { message, offset };
    return Token.Invalid;
  }
}
