import type { MetadataContext } from "../context.ts";
import { IntList } from "../graph/int-list.ts";
import { IN_CALL, IN_DEBUG_RECORD } from "../graph/sites.ts";
import * as messages from "../messages.ts";
import type { Type } from "../pools/types.ts";
import { quote, unescape } from "../print/text.ts";
import * as char from "./characters.ts";
import type { ConstantReader } from "./constants.ts";
import type { NodeReader } from "./nodes.ts";
import type { Scanner } from "./scanner.ts";
import type { TypeReader } from "./types.ts";

/** Bytes that cannot start anything of interest in a function. */
const IS_DULL = char.byteSet(/[^\0!"#;/{}%@$a-zA-Z_.]/);
const ASM_FLAGS = ["sideeffect", "alignstack", "inteldialect", "unwind"];

/** Finds metadata, and what the pools need, in code that is otherwise passed over. */
export class InstructionReader {
  /** Where the comma is before each attachment of the instruction being read. */
  private readonly commas = new IntList();
  /** Just after the last `call`, `invoke` or `callbr`. */
  private callStart = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly context: MetadataContext,
    private readonly types: TypeReader,
    private readonly constants: ConstantReader,
    private readonly nodes: NodeReader,
  ) {}

  /** A function's blocks, with their braces. */
  body(): void {
    const { scanner } = this;
    const open = scanner.at++;
    for (let depth = 1; depth > 0;) {
      scanner.skipWhile(IS_DULL);
      const byte = scanner.bytes[scanner.at];
      if (char.IS_NAME[byte] === 1) this.keyword(byte);
      else if (byte === char.BANG) this.attachments();
      else if (byte === char.HASH && scanner.text.startsWith("dbg_", scanner.at + 1)) this.debugRecord();
      else if (byte === char.QUOTE) this.string();
      else if (byte === char.OPEN_BRACE || byte === char.CLOSE_BRACE)
        depth += char.nestingOf(scanner.bytes[scanner.at++]);
      else if (byte === char.PERCENT || byte === char.AT || byte === char.HASH) scanner.skipToken();
      else if (scanner.peek() === char.SLASH) scanner.at++;
      else if (scanner.isAtEnd) scanner.fail(messages.unclosed("function"), open);
    }
  }

  /** `!kind !42`. Returns the index of the kind. */
  attachment(): number {
    const { scanner } = this;
    if (!char.IS_NAME[scanner.bytes[scanner.at + 1]] || char.isDigit(scanner.bytes[scanner.at + 1])) {
      scanner.expected("an attachment such as '!dbg !1', or 'metadata' before a node");
    }
    const start = ++scanner.at;
    let kind = 0;
    // Nine attachments in ten are `!dbg`, which is kind 0.
    if (scanner.isAtWord("dbg") && scanner.bytes[start + 3] === char.SPACE) {
      scanner.at += 3;
      this.context.metadataKinds.requests++;
    } else {
      scanner.skipWhile(char.IS_NAME);
      kind = this.context.metadataKinds.intern(unescape(scanner.text.slice(start, scanner.at)));
    }
    this.site(kind);
    return kind;
  }

  /** Reads a node, and notes that it is used here. */
  site(role: number): void {
    const { scanner } = this;
    scanner.peek();
    const start = scanner.base + scanner.at;
    const node = this.nodes.node(role === IN_CALL || role === IN_DEBUG_RECORD);
    this.context.sites.add(this.context.graph.track(node), role, start, scanner.base + scanner.at);
  }

  /** An instruction holds one node of each kind: the last. */
  private attachments(): void {
    const { scanner, commas } = this;
    const { sites } = this.context;
    const first = sites.length;
    const start = scanner.at;
    commas.length = 0;
    for (let comma = -1; ; comma = scanner.at++) {
      scanner.peek();
      const kind = this.attachment();
      commas.push(comma);
      for (let earlier = sites.length - 2; earlier >= first; earlier--) {
        if (sites.roleAt(earlier) !== kind) continue;
        const from = earlier === first ? scanner.text.lastIndexOf(",", start) : commas.data[earlier - first];
        sites.override(earlier, scanner.base + from);
        break;
      }
      if (scanner.peek() !== char.COMMA) return;
      if (commas.length === this.context.limits.nestingDepth) scanner.refuse("nestingDepth");
    }
  }

  private debugRecord(): void {
    const { scanner } = this;
    scanner.skipToken();
    scanner.expect(char.OPEN_PAREN);
    do this.operand(IN_DEBUG_RECORD);
    while (scanner.continues(char.CLOSE_PAREN));
  }

  private operand(role: number): void {
    const { scanner } = this;
    if (scanner.peek() !== char.BANG) {
      const type = this.types.read();
      if (scanner.peek() === char.PERCENT) scanner.skipToken();
      else this.constants.read(type);
    } else if (scanner.bytes[scanner.at + 1] === char.QUOTE) this.nodes.metadata();
    else this.site(role);
  }

  private keyword(first: number): void {
    const { scanner } = this;
    const start = scanner.at;
    scanner.skipWhile(char.IS_NAME);
    const end = scanner.at;
    if (KEYWORD_LENGTHS[first] & (1 << (end - start)) && scanner.bytes[end] !== char.COLON) {
      this.meaningful(scanner.text.slice(start, end));
    }
  }

  private meaningful(word: string): void {
    const { scanner } = this;
    if (word === "call" || word === "invoke" || word === "callbr") this.callStart = scanner.at;
    else if (word === "asm") this.inlineAsm();
    else if (word === "blockaddress") this.constants.blockAddress();
    else if (word === "syncscope") {
      scanner.expect(char.OPEN_PAREN);
      this.context.syncScopes.intern(scanner.string());
    } else if (word === "metadata" && (scanner.peek() === char.BANG || this.types.isAtType())) this.operand(IN_CALL);
  }

  /** A string before a parenthesis is the tag of an operand bundle. */
  private string(): void {
    const { scanner } = this;
    const text = scanner.string();
    if (scanner.peek() === char.OPEN_PAREN) this.context.bundleTags.intern(text);
  }

  private inlineAsm(): void {
    const { scanner, types } = this;
    const { inlineAsm, words } = this.context;
    const keyword = scanner.at - "asm".length;
    const flags = ASM_FLAGS.filter((flag) => scanner.eatWord(flag));
    const code = scanner.string();
    scanner.expect(char.COMMA);
    const text = ["asm", ...flags, `${quote(code)},`, quote(scanner.string())].join(" ");

    // Its type is part of its identity. The call spells that out, or else the result and the arguments do.
    const args = scanner.at;
    scanner.at = this.callStart;
    this.callStart = 0;
    while (scanner.at > 0 && scanner.at < keyword && !types.isAtType()) scanner.skipGroup();
    let type: Type | undefined = scanner.at > 0 && scanner.at < keyword ? types.read() : undefined;
    scanner.at = args;
    if (type && type.kind !== "function") type = types.parameters(type);
    scanner.at = args;
    const typed = type ? `${type.text} ${text}` : text;
    inlineAsm.intern([type?.id ?? -1, words.intern(text)], (id) => ({ id, text: typed }));
  }
}

/** For each first letter, a bit for each length that a keyword of interest has. It spares making most words strings. */
const KEYWORD_LENGTHS = new Int32Array(256);
for (const word of ["asm", "blockaddress", "call", "callbr", "invoke", "metadata", "syncscope"]) {
  KEYWORD_LENGTHS[word.charCodeAt(0)] |= 1 << word.length;
}
