import type { ByteString } from "../../context/bytes.ts";
import type { MetadataContext } from "../context.ts";
import * as messages from "../messages.ts";
import type { Constant } from "../pools/constants.ts";
import { FLOAT_FORMATS } from "../pools/floats.ts";
import { holdsInteger, isData, type Type } from "../pools/types.ts";
import * as char from "./characters.ts";
import { readFloat } from "./floats.ts";
import type { Scanner } from "./scanner.ts";
import type { TypeReader } from "./types.ts";

const IS_IN_SIMPLE_VALUE = char.byteSet(/[-\w ]/);
const ENDS_VALUE = char.byteSet(/[%,)}]/);

export class ConstantReader {
  /** By their text. `ptr poison`, `i64 0` and the `ptr` of `ptr %x` come by the thousand. */
  private readonly simple = new Map<ByteString, Constant | Type>();

  constructor(
    private readonly scanner: Scanner,
    private readonly context: MetadataContext,
    private readonly types: TypeReader,
  ) {}

  /** A type and a constant of it. */
  typed(): Constant {
    return this.read(this.types.read());
  }

  /** A typed constant; or the type of a local value, and then its name is next. */
  typedOrLocal(): Constant | Type {
    const { scanner, context } = this;
    const start = scanner.at;
    scanner.skipWhile(IS_IN_SIMPLE_VALUE);
    const end = scanner.at;
    const text = ENDS_VALUE[scanner.bytes[end]] === 1 ? scanner.text.slice(start, end) : "";
    const known = this.simple.get(text);
    if (known && "form" in known !== (scanner.bytes[end] === char.PERCENT)) {
      context.types.pool.requests++;
      if ("form" in known) context.constants.pool.requests++;
      return known;
    }
    scanner.at = start;
    if (!this.types.isAtType()) scanner.expected("a node, a string, a typed constant or 'null'");
    const typeStart = scanner.at;
    const type = this.types.read();
    if (!isData(type) && type.text !== "label") scanner.fail(messages.notAValueType(type.text), typeStart);
    const value = scanner.peek() === char.PERCENT ? type : this.read(type);
    if (text !== "" && scanner.at === end) this.simple.set(text, value);
    return value;
  }

  private read(type: Type): Constant {
    const { scanner } = this;
    scanner.peek();
    const start = scanner.at;
    scanner.enter();
    const constant = this.value(type) ?? scanner.fail(messages.wrongConstant(type.text), start);
    scanner.leave();
    return constant;
  }

  /** After `blockaddress`. Returns its text. */
  blockAddress(): ByteString {
    const { scanner, context } = this;
    scanner.expect(char.OPEN_PAREN);
    const owner = scanner.peek() === char.AT ? scanner.name() : scanner.expected("a function");
    scanner.expect(char.COMMA);
    const block = scanner.peek() === char.PERCENT ? scanner.name() : scanner.expected("a block");
    scanner.expect(char.CLOSE_PAREN);
    const key = [context.words.intern(owner), context.words.intern(block)];
    return context.blockAddresses.intern(key, (id) => ({ id, text: `blockaddress(${owner}, ${block})` })).text;
  }

  /** Nothing if what is written cannot have that type. */
  private value(type: Type): Constant | undefined {
    const { scanner } = this;
    const { constants } = this.context;
    const byte = scanner.peek();
    if (!isData(type)) return undefined;
    if (byte === char.AT) return type.kind === "pointer" ? constants.global(type, scanner.name()) : undefined;
    if (char.nestingOf(byte) > 0) return this.aggregate(type, byte);
    if (holdsInteger(type) && scanner.isAtInteger()) {
      return constants.integer(type, BigInt(scanner.integer("an integer")));
    }
    const isBits = byte === char.LOWER_F && scanner.text.startsWith("f0x", scanner.at);
    if (isBits || char.isDigit(byte) || byte === char.MINUS || byte === char.PLUS) return this.float(type);
    return char.isLetter(byte) ? this.keyword(type, scanner.word()) : scanner.expected("a constant");
  }

  private keyword(type: Type, word: string): Constant | undefined {
    const { scanner } = this;
    const { constants } = this.context;
    switch (word) {
      case "true":
      case "false":
        return type.text === "i1" ? constants.integer(type, BigInt(word === "true")) : undefined;
      case "null":
        return type.kind === "pointer" ? constants.zero(type) : undefined;
      case "none":
        return type.text === "token" ? constants.zero(type) : undefined;
      case "zeroinitializer":
        return constants.zero(type);
      case "undef":
      case "poison":
        return constants.indeterminate(type, word);
      case "c": {
        const bytes = scanner.string();
        const fits = type.kind === "array" && type.size === bytes.length && /^[ib]8$/.test(type.elements[0].text);
        return fits ? constants.bytes(type, bytes) : undefined;
      }
      case "splat": {
        scanner.expect(char.OPEN_PAREN);
        const element = this.typed();
        scanner.expect(char.CLOSE_PAREN);
        return type.kind === "vector" && type.elements[0] === element.type ? constants.splat(type, element) : undefined;
      }
      case "blockaddress":
        return constants.expression(type, [this.blockAddress()]);
      case "dso_local_equivalent":
      case "no_cfi":
        return scanner.peek() === char.AT ? constants.expression(type, [`${word} `, scanner.name()]) : undefined;
      default:
        return this.expression(type, word);
    }
  }

  private float(type: Type): Constant | undefined {
    const format = FLOAT_FORMATS.get(type.text);
    const bits = format && readFloat(this.scanner, type.text, format);
    return bits === undefined ? undefined : this.context.constants.float(type, bits);
  }

  private aggregate(type: Type, open: number): Constant | undefined {
    const { scanner } = this;
    const { constants } = this.context;
    if (open === char.OPEN_PAREN) scanner.expected("a constant");
    scanner.at++;
    const isPacked = open === char.LESS && scanner.eat(char.OPEN_BRACE);
    const kind = isPacked || open === char.OPEN_BRACE ? "struct" : open === char.LESS ? "vector" : "array";
    const close = { struct: char.CLOSE_BRACE, vector: char.GREATER, array: char.CLOSE_BRACKET }[kind];
    const elements = scanner.list(close, () => this.typed());
    if (isPacked) scanner.expect(char.GREATER);

    if (type.kind === "named" && kind === "struct") return constants.aggregate(type, elements, isPacked);
    const fits = (element: Constant, index: number): boolean =>
      element.type === type.elements[kind === "struct" ? index : 0];
    if (type.kind !== kind || type.size !== elements.length || !elements.every(fits)) return undefined;
    if (kind === "struct" && type.text.startsWith("<") !== isPacked) return undefined;
    if (type.text.startsWith("<vscale")) return undefined;
    // LLVM reads `[]` as poison, though it reads `{}` and `c""` as zero.
    if (kind === "array" && elements.length === 0) return constants.indeterminate(type, "poison");
    return constants.aggregate(type, elements, isPacked);
  }

  /** Any operation of any version: keywords, then types and typed constants in parentheses. */
  private expression(type: Type, operation: string): Constant | undefined {
    const { scanner, types } = this;
    const parts: (ByteString | Constant)[] = [`${operation} `];
    const modifiers = (): void => {
      while (char.isLetter(scanner.peek()) && !types.isAtType()) {
        const word = scanner.word();
        const range = word === "inrange" && scanner.match(/\(\s*(-?\d+)\s*,\s*(-?\d+)\s*\)/y);
        parts.push(range ? `inrange(${range[1]}, ${range[2]}) ` : `${word} `);
      }
    };
    modifiers();
    if (!scanner.eat(char.OPEN_PAREN)) return undefined;
    parts.push("(");
    for (;;) {
      modifiers();
      if (scanner.isAtInteger()) parts.push(String(scanner.integer("an index")));
      else {
        const operandType = types.read();
        parts.push(scanner.peek() === char.COMMA ? operandType.text : this.read(operandType));
      }
      if (scanner.eatWord("to")) parts.push(" to ", types.read().text);
      if (!scanner.continues(char.CLOSE_PAREN)) break;
      parts.push(", ");
    }
    parts.push(")");
    return this.context.constants.expression(type, parts);
  }
}
