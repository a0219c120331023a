import type { ByteString } from "../../context/bytes.ts";
import * as messages from "../messages.ts";
import type { Integer } from "../operand.ts";
import { braces, holdsInteger, isData, SIZED_TYPE, textsOf, type Type, type Types } from "../pools/types.ts";
import { quote } from "../pools/quoting.ts";
import * as char from "./characters.ts";
import type { Scanner } from "./scanner.ts";

const MAX_LENGTH = 2n ** 64n - 1n;
const MAX_VECTOR_LENGTH = 2 ** 32 - 1;
const MAX_WIDTH = 2 ** 23;
const MAX_ADDRESS_SPACE = 2 ** 24 - 1;

const fitsVector = (type: Type): boolean =>
  holdsInteger(type) || ["float", "pointer", "target", "named"].includes(type.kind);

export class TypeReader {
  constructor(
    private readonly scanner: Scanner,
    private readonly types: Types,
  ) {}

  isAtType(): boolean {
    const byte = this.scanner.peek();
    if (char.isLetter(byte)) return this.types.isKeyword(this.peekKeyword());
    return byte === char.PERCENT || byte === char.OPEN_BRACKET || byte === char.OPEN_BRACE || byte === char.LESS;
  }

  read(): Type {
    const { scanner, types } = this;
    const depth = scanner.depth;
    scanner.enter();
    let type = this.withoutSuffixes();
    for (; ; scanner.enter()) {
      const byte = scanner.peek();
      if (byte === char.OPEN_PAREN) type = this.parameters(type);
      else if (byte === char.STAR || (byte === char.LOWER_A && scanner.isAtWord("addrspace"))) {
        // As in LLVM 22, a typed pointer of older IR is a plain `ptr`.
        type = types.pointer(this.addressSpace());
        scanner.expect(char.STAR);
      } else break;
    }
    scanner.depth = depth;
    return type;
  }

  /** The type of a function, from its parameters or arguments. Whatever follows each one's type is passed over. */
  parameters(result: Type): Type {
    const { scanner } = this;
    const parameters: Type[] = [];
    let isVariadic = false;
    scanner.expect(char.OPEN_PAREN);
    scanner.list(char.CLOSE_PAREN, () => {
      if (scanner.peek() === char.DOT) isVariadic = true;
      else parameters.push(this.read());
      while (scanner.peek() !== char.COMMA && scanner.peek() !== char.CLOSE_PAREN && !scanner.isAtEnd) {
        scanner.skipGroup();
      }
    });
    return this.types.function(result, parameters, isVariadic);
  }

  /** After `type`. */
  definition(name: ByteString): void {
    const { scanner, types } = this;
    if (scanner.eatWord("opaque")) return types.defineStruct(name, "opaque");
    const start = scanner.at;
    const isPacked = scanner.eat(char.LESS) && scanner.peek() === char.OPEN_BRACE;
    if (!isPacked) scanner.at = start;
    if (scanner.peek() !== char.OPEN_BRACE) return types.defineAlias(name, this.read());
    types.defineStruct(name, braces(textsOf(this.members(isPacked)), isPacked));
  }

  private withoutSuffixes(): Type {
    const { scanner, types } = this;
    switch (scanner.peek()) {
      case char.PERCENT:
        return types.named(scanner.name());
      case char.OPEN_BRACE:
        return types.struct(this.members(false), false);
      case char.OPEN_BRACKET:
        scanner.at++;
        return types.array(this.length(0, MAX_LENGTH), this.element(isData, char.CLOSE_BRACKET));
      case char.LESS: {
        scanner.at++;
        if (scanner.peek() === char.OPEN_BRACE) return types.struct(this.members(true), true);
        const isScalable = scanner.eatWord("vscale");
        if (isScalable) scanner.expectWord("x");
        return types.vector(this.length(1, MAX_VECTOR_LENGTH), this.element(fitsVector, char.GREATER), isScalable);
      }
      default:
        return this.keyword();
    }
  }

  /** `i1true` is two words. */
  private peekKeyword(): string {
    const { scanner } = this;
    const word = scanner.peekWord();
    const sized = char.isDigit(scanner.bytes[scanner.at + 1]) && SIZED_TYPE.exec(word);
    if (!sized) return word;
    const width = Number(sized[1]);
    return width >= 1 && width <= MAX_WIDTH ? sized[0] : scanner.fail(messages.outOfRange("a width", 1, MAX_WIDTH));
  }

  private keyword(): Type {
    const { scanner, types } = this;
    const word = this.peekKeyword();
    scanner.at += word.length;
    if (word === "ptr" && scanner.peek() === char.LOWER_A) return types.pointer(this.addressSpace());
    if (word === "target") return this.target();
    if (types.isKeyword(word)) return types.simple(word);
    scanner.at -= word.length;
    return scanner.expected("a type");
  }

  private target(): Type {
    const { scanner } = this;
    scanner.expect(char.OPEN_PAREN);
    const name = scanner.string();
    const parameters = [];
    while (scanner.continues(char.CLOSE_PAREN)) {
      parameters.push(scanner.isAtInteger() ? String(scanner.integer("a number")) : this.read().text);
    }
    return this.types.target(name, parameters);
  }

  private members(isPacked: boolean): Type[] {
    this.scanner.expect(char.OPEN_BRACE);
    const members = this.scanner.list(char.CLOSE_BRACE, () => this.element(isData));
    if (isPacked) this.scanner.expect(char.GREATER);
    return members;
  }

  private length(min: Integer, max: Integer): bigint {
    const length = this.scanner.integerIn(min, max, "a length", "a length");
    this.scanner.expectWord("x");
    return BigInt(length);
  }

  private element(fits: (type: Type) => boolean, close?: number): Type {
    const { scanner } = this;
    const start = scanner.at;
    const element = this.read();
    if (!fits(element)) {
      scanner.at = start;
      scanner.peek();
      scanner.fail(messages.wrongElement(element.text));
    }
    if (close !== undefined) scanner.expect(close);
    return element;
  }

  private addressSpace(): ByteString {
    const { scanner } = this;
    if (!scanner.eatWord("addrspace")) return "0";
    scanner.expect(char.OPEN_PAREN);
    const space =
      scanner.peek() === char.QUOTE
        ? quote(scanner.string())
        : String(scanner.integerIn(0, MAX_ADDRESS_SPACE, "an address space"));
    scanner.expect(char.CLOSE_PAREN);
    return space;
  }
}
