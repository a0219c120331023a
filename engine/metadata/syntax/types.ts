import type { ByteString } from "../../context/bytes.ts";
import * as messages from "../messages.ts";
import { braces, textsOf, type Type, type Types } from "../pools/types.ts";
import { quote } from "../print/text.ts";
import * as char from "./characters.ts";
import type { Scanner } from "./scanner.ts";

const MAX_LENGTH = 2n ** 64n - 1n;

export class TypeReader {
  constructor(
    private readonly scanner: Scanner,
    private readonly types: Types,
  ) {}

  isAtType(): boolean {
    const byte = this.scanner.peek();
    if (char.isLetter(byte)) return this.types.isKeyword(this.scanner.peekWord());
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
    const isPacked = scanner.match(/<(?=\s*\{)/y) !== null;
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
        return types.array(this.length(), this.element(char.CLOSE_BRACKET));
      case char.LESS: {
        scanner.at++;
        if (scanner.peek() === char.OPEN_BRACE) return types.struct(this.members(true), true);
        const isScalable = scanner.eatWord("vscale");
        if (isScalable) scanner.expectWord("x");
        return types.vector(this.length(), this.element(char.GREATER), isScalable);
      }
      default:
        return this.keyword();
    }
  }

  private keyword(): Type {
    const { scanner, types } = this;
    const word = scanner.word();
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
    const members = this.scanner.list(char.CLOSE_BRACE, () => this.read());
    if (isPacked) this.scanner.expect(char.GREATER);
    return members;
  }

  private length(): bigint {
    const { scanner } = this;
    scanner.peek();
    const start = scanner.at;
    const length = BigInt(scanner.integer("a length"));
    if (length < 0n || length > MAX_LENGTH) scanner.fail(messages.outOfRange("a length", 0, MAX_LENGTH), start);
    scanner.expectWord("x");
    return length;
  }

  private element(close: number): Type {
    const element = this.read();
    this.scanner.expect(close);
    return element;
  }

  private addressSpace(): ByteString {
    const { scanner } = this;
    if (!scanner.eatWord("addrspace")) return "0";
    scanner.expect(char.OPEN_PAREN);
    const space = scanner.peek() === char.QUOTE ? quote(scanner.string()) : String(scanner.integer("an address space"));
    scanner.expect(char.CLOSE_PAREN);
    return space;
  }
}
