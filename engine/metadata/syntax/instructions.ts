import type { MetadataContext } from "../context.ts";
import { IN_CALL, IN_DEBUG_RECORD } from "../graph/sites.ts";
import * as messages from "../messages.ts";
import { NO_NODE } from "../operand.ts";
import { quote, unescape } from "../pools/quoting.ts";
import * as char from "./characters.ts";
import type { ConstantReader } from "./constants.ts";
import type { NodeReader } from "./nodes.ts";
import type { Scanner } from "./scanner.ts";
import type { TypeReader } from "./types.ts";

/**
 * Bytes that cannot start anything of interest. The letters are one from each keyword that matters, chosen for being
 * rare in code: `metadata` and `asm`, `syncscope`, `blockaddress`.
 */
const IS_DULL = char.byteSet(/[^\0!"#;/{}myk]/);
const KEYWORD_STARTS = char.byteSet(/[masb]/);
const IS_IN_NAME = char.byteSet(/[-\w$.%@]/);
const CALL = /(?<![-\w$.%@"])(?:call|invoke|callbr)\s/g;
const LONGEST_CALL_START = 4096;
const DBG = [Buffer.from("!dbg ")];
const ASM_FLAGS = ["sideeffect", "alignstack", "inteldialect", "unwind"];

/** Each debug record's operands: `v` is any metadata, a local value too, and `n` is a node. */
const DEBUG_RECORDS = new Map([
  ["dbg_value", "vnnn"],
  ["dbg_declare", "vnnn"],
  ["dbg_declare_value", "vnnn"],
  ["dbg_assign", "vnnnvnn"],
  ["dbg_label", "nn"],
]);
const DEBUG_INTRINSIC = /(?<=@llvm\.dbg\.(?:value|declare|assign)\s*\(\s*)/y;

/** Finds metadata, and what the pools need, in code that is otherwise passed over. */
export class InstructionReader {
  private debugForm: "records" | "calls" | undefined;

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
    const { bytes } = scanner;
    const open = scanner.at++;
    for (let depth = 1; depth > 0;) {
      scanner.skipWhile(IS_DULL);
      const byte = bytes[scanner.at];
      if (byte === char.BANG) this.attachments();
      else if (byte === char.HASH) this.debugRecord();
      else if (byte === char.QUOTE) this.string();
      else if (char.IS_WORD[byte] === 1) this.keyword();
      else if (byte === char.OPEN_BRACE || byte === char.CLOSE_BRACE) depth += char.nestingOf(bytes[scanner.at++]);
      else if (scanner.peek() === char.SLASH) scanner.at++;
      else if (scanner.isAtEnd) scanner.fail(messages.unclosed("function"), open);
    }
  }

  /** `!kind !42` */
  attachment(): void {
    const { scanner } = this;
    const { metadataKinds } = this.context;
    // Most attachments are `!dbg`, which is kind 0.
    let kind = scanner.label(DBG, 0);
    if (kind === 0) metadataKinds.requests++;
    else {
      const start = scanner.at + 1;
      if (!char.IS_NAME[scanner.bytes[start]] || char.isDigit(scanner.bytes[start])) {
        scanner.expected("an attachment such as '!dbg !1', or 'metadata' before a node");
      }
      scanner.at = start;
      scanner.skipWhile(char.IS_NAME);
      kind = metadataKinds.intern(unescape(scanner.text.slice(start, scanner.at)));
      scanner.peek();
    }
    this.site(kind);
  }

  /** Reads a node, and notes that it is used here. */
  site(role: number, allowsArgList = false): void {
    const { scanner } = this;
    let start = scanner.at;
    let node = this.nodes.plainReference();
    if (node === NO_NODE) {
      scanner.peek();
      start = scanner.at;
      node = this.nodes.node(allowsArgList);
    }
    this.context.sites.add(this.context.graph.track(node), role, scanner.base + start, scanner.base + scanner.at);
  }

  /** An instruction holds one node of each kind: the last. */
  private attachments(): void {
    const { scanner } = this;
    const { sites } = this.context;
    const first = sites.length;
    this.attachment();
    while (scanner.eat(char.COMMA) && scanner.peek() === char.BANG) this.attachment();
    if (sites.length > first + 1) sites.keepLastOfEachKind(first);
  }

  private debugRecord(): void {
    const { scanner } = this;
    const start = scanner.at++;
    // `#0` is a call's attributes.
    if (char.isDigit(scanner.bytes[scanner.at])) return;
    const name = scanner.word() || scanner.expected("a kind of debug record");
    const operands = DEBUG_RECORDS.get(name) ?? scanner.fail(messages.unknownRecord(name, DEBUG_RECORDS.keys()), start);
    this.useDebugForm("records", start);
    scanner.expect(char.OPEN_PAREN);
    for (let index = 0; index < operands.length; index++) {
      if (operands[index] === "v") this.operand(IN_DEBUG_RECORD);
      else this.site(IN_DEBUG_RECORD);
      const end = scanner.at;
      if (scanner.continues(char.CLOSE_PAREN) !== index < operands.length - 1) {
        scanner.fail(messages.recordOperands(name, operands.length), end);
      }
    }
    const next = scanner.peek();
    if (next === char.HASH ? char.isDigit(scanner.bytes[scanner.at + 1]) : !this.isAtInstruction(next)) {
      scanner.expected("the instruction that this debug record belongs to");
    }
  }

  private isAtInstruction(byte: number): boolean {
    return byte === char.PERCENT || (char.isLetter(byte) && !this.scanner.isAtLabel());
  }

  private useDebugForm(form: "records" | "calls", offset: number): void {
    if ((this.debugForm ??= form) !== form) this.scanner.fail(messages.mixedDebugForms(), offset);
  }

  private operand(role: number): void {
    const { scanner } = this;
    if (scanner.peek() !== char.BANG) {
      if (!("form" in this.constants.typedOrLocal())) scanner.skipName();
    } else if (this.nodes.isAtString()) this.nodes.metadata();
    else this.site(role, true);
  }

  private callOperand(start: number): void {
    DEBUG_INTRINSIC.lastIndex = start;
    if (this.debugForm !== "calls" && DEBUG_INTRINSIC.test(this.scanner.text)) this.useDebugForm("calls", start);
    this.operand(IN_CALL);
  }

  private keyword(): void {
    const { scanner } = this;
    const { bytes } = scanner;
    let start = scanner.at;
    scanner.skipWhile(char.IS_NAME);
    const end = scanner.at;
    while (IS_IN_NAME[bytes[start - 1]] === 1) start--;
    if (bytes[end] === char.COLON || !KEYWORD_STARTS[bytes[start]]) return;
    const word = scanner.text.slice(start, end);
    if (word === "asm") this.inlineAsm(start);
    else if (word === "blockaddress") this.constants.blockAddress();
    else if (word === "syncscope") {
      scanner.expect(char.OPEN_PAREN);
      this.context.syncScopes.intern(scanner.string());
    } else if (word === "metadata" && (scanner.peek() === char.BANG || this.types.isAtType())) this.callOperand(start);
  }

  /** A string before a parenthesis is the tag of an operand bundle. */
  private string(): void {
    const { scanner } = this;
    if (IS_IN_NAME[scanner.bytes[scanner.at - 1]] === 1) return scanner.skipString();
    const text = scanner.string();
    if (scanner.peek() === char.OPEN_PAREN) this.context.bundleTags.intern(text);
  }

  private inlineAsm(keyword: number): void {
    const { scanner, types } = this;
    const { inlineAsm, words } = this.context;
    const flags = ASM_FLAGS.filter((flag) => scanner.eatWord(flag));
    const code = scanner.string();
    scanner.expect(char.COMMA);
    const text = ["asm", ...flags, `${quote(code)},`, quote(scanner.string())].join(" ");

    // Its type is part of its identity. The call spells that out, or else the result and the arguments do.
    const args = scanner.at;
    const from = Math.max(0, keyword - LONGEST_CALL_START);
    const call = [...scanner.text.slice(from, keyword).matchAll(CALL)].at(-1);
    scanner.at = call ? from + call.index : keyword;
    while (scanner.at < keyword && !types.isAtType()) scanner.skipGroup();
    let type = scanner.at < keyword ? types.read() : undefined;
    scanner.at = args;
    if (type && type.kind !== "function") type = types.parameters(type);
    scanner.at = args;
    const typed = type ? `${type.text} ${text}` : text;
    inlineAsm.intern([type?.id ?? -1, words.intern(text)], (id) => ({ id, text: typed }));
  }
}
