import type { ByteString } from "../../context/bytes.ts";
import { LoadStopped } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { MetadataContext } from "../context.ts";
import { IntList } from "../../context/int-list.ts";
import { NO_NUMBER, TEMPORARY } from "../graph/nodes.ts";
import { IN_NAMED_METADATA, type Holder } from "../graph/sites.ts";
import { TUPLE } from "../kinds/table.ts";
import * as messages from "../messages.ts";
import { CONSTANT, NO_NODE, nodeOf, nodeOperand, NULL, tagOf, type NodeId } from "../operand.ts";
import { BANNER } from "../landmarks.ts";
import { quote } from "../pools/quoting.ts";
import * as char from "./characters.ts";
import { ConstantReader } from "./constants.ts";
import { InstructionReader } from "./instructions.ts";
import { NodeReader } from "./nodes.ts";
import { Scanner } from "./scanner.ts";
import { TypeReader } from "./types.ts";

const GAP = String.raw`(?:\s|;[^\r\n]*[\r\n]|/\*(?:[^*]|\*(?!/))*\*/)`;
const ENTITY_START = new RegExp(
  String.raw`(?:[!@%$^](?:[-\w$.\\]+|"[^"]*")|!${GAP}+\d+)${GAP}*=|\*\*\* IR |` +
    String.raw`(?:define|declare|attributes|source_filename|module|deplibs|uselistorder(?:_bb)?|target${GAP}+\w+)\b`,
  "y",
);
const MAY_START_ENTITY = char.byteSet(/[!@%$^*dasmut]/);
const CHECKPOINT_BYTES = 1 << 20;

/** Reads a module's top-level entities. It checks what metadata needs, and leaves the rest to LLVM. */
export class ModuleReader {
  /** Whether it met a banner, or a header where none belongs. One module may have those too. */
  mayBeLog = false;
  private readonly scanner: Scanner;
  private readonly types: TypeReader;
  private readonly constants: ConstantReader;
  private readonly nodes: NodeReader;
  private readonly instructions: InstructionReader;
  /** The numbers whose definitions have an error, so that their uses need none. */
  private readonly broken = new Set<number>();
  private readonly globals = new Map<ByteString, Position>();

  constructor(private readonly context: MetadataContext) {
    this.scanner = new Scanner(context, context.module);
    this.scanner.at = context.module.start;
    this.types = new TypeReader(this.scanner, context.types);
    this.constants = new ConstantReader(this.scanner, context, this.types);
    this.nodes = new NodeReader(this.scanner, context, this.constants);
    this.instructions = new InstructionReader(this.scanner, context, this.types, this.constants, this.nodes);
  }

  read(): void {
    const { scanner, context } = this;
    scanner.peek();
    this.mayBeLog = BANNER.test(scanner.text.slice(0, scanner.at));
    let checked = 0;
    for (let byte = scanner.peek(); !scanner.isAtEnd; byte = scanner.peek()) {
      const start = scanner.at;
      if (byte === char.BANG && char.isDigit(scanner.bytes[start + 1])) this.definition();
      else this.entityWithItsEnd(byte);
      if (scanner.at - checked < CHECKPOINT_BYTES && context.nodeCount <= context.limits.records) continue;
      checked = scanner.at;
      context.checkpoint(scanner.base + start, context.nodeCount);
    }
    if (this.reportUndefined()) return;
    context.graph.resolveCycles();
    this.unwrapCallOperands();
  }

  /** After an error, reading goes on at the next entity: one bad node should not hide the thousands after it. */
  private definition(): void {
    const { scanner, context } = this;
    const start = scanner.at++;
    const number = this.nodes.number();
    try {
      this.nodes.definition(number, start);
    } catch (error) {
      if (!(error instanceof LoadStopped) || error.diagnostic.code === "limit") throw error;
      if (context.diagnostics.errorCount >= context.limits.errors) scanner.refuse("errors", start);
      this.broken.add(number);
      scanner.depth = 0;
      scanner.at = start;
      do {
        scanner.skipLine();
        scanner.at++;
      } while (!scanner.isAtEnd && !this.isAtEntity());
    }
  }

  private entityWithItsEnd(byte: number): void {
    const { holders } = this.context.sites;
    const count = holders.length;
    this.entity(byte);
    if (holders.length > count) holders[count].end = this.scanner.base + this.scanner.at;
  }

  private entity(byte: number): void {
    const { scanner } = this;
    const start = scanner.at;
    if (!this.isAtEntity()) scanner.expected("a definition, a declaration or metadata");
    if (byte === char.STAR) {
      this.mayBeLog = true;
      return scanner.skipLine();
    }
    if (byte === char.BANG) return char.IS_NAME[scanner.bytes[start + 1]] ? this.namedMetadata() : this.definition();
    if (byte === char.AT) return this.global();
    if (byte === char.PERCENT) {
      const name = scanner.name();
      scanner.expect(char.EQUALS);
      scanner.expectWord("type");
      return this.types.definition(name);
    }
    const word = scanner.word();
    if (word === "define" || word === "declare") return this.function(start, word === "define");
    if (word === "attributes") return this.attributeGroup();
    if (word === "source_filename" || word === "target") this.mayBeLog ||= this.hasEntities;
    if (word === "") scanner.skipToken();
    this.skipRest(false);
  }

  private get hasEntities(): boolean {
    return this.context.sites.holders.length > 0 || this.context.nodeCount > 0;
  }

  private isAtEntity(): boolean {
    if (MAY_START_ENTITY[this.scanner.bytes[this.scanner.at]] === 0) return false;
    ENTITY_START.lastIndex = this.scanner.at;
    return ENTITY_START.test(this.scanner.text);
  }

  private addHolder(kind: Holder["kind"], start: number, name: ByteString): Holder {
    const holder = { kind, name, start: this.scanner.base + start, body: undefined, end: undefined };
    this.context.sites.holders.push(holder);
    return holder;
  }

  /** A log has the same function many times, and each time its numbers may mean other nodes. */
  private globalName(): ByteString {
    const { scanner } = this;
    const start = scanner.at;
    const name = scanner.name();
    const first = this.globals.get(name);
    if (first !== undefined && name !== '@""') scanner.failAsRepeat(name, start, first);
    this.globals.set(name, scanner.base + start);
    return name;
  }

  private namedMetadata(): void {
    const { scanner } = this;
    this.addHolder("named", scanner.at, scanner.name());
    scanner.expect(char.EQUALS);
    scanner.expect(char.BANG);
    scanner.expect(char.OPEN_BRACE);
    scanner.list(char.CLOSE_BRACE, () => this.instructions.site(IN_NAMED_METADATA));
  }

  private global(): void {
    const { scanner } = this;
    this.addHolder("global", scanner.at, this.globalName());
    scanner.expect(char.EQUALS);
    this.skipToType();
    this.types.read();
    this.skipRest(true);
  }

  private function(start: number, hasBody: boolean): void {
    const { scanner, types } = this;
    const holder = this.addHolder("function", start, "@");
    this.skipToType();
    const result = types.read();
    if (scanner.peek() !== char.AT) scanner.expected("the function's name");
    holder.name = this.globalName();
    types.parameters(result);
    if (!hasBody) return this.skipRest(true);
    for (let byte = scanner.peek(); byte !== char.OPEN_BRACE; byte = scanner.peek()) {
      if (scanner.isAtEnd) scanner.expected("the function's body");
      if (byte === char.BANG) this.instructions.attachment();
      else if (scanner.eatWord("prefix") || scanner.eatWord("prologue")) this.constants.typed();
      else scanner.skipGroup();
    }
    holder.body = scanner.base + scanner.at;
    this.instructions.body();
  }

  /** Passes linkage, conventions and attributes. A declaration has its attachments here. */
  private skipToType(): void {
    const { scanner } = this;
    while (!this.types.isAtType()) {
      if (scanner.isAtEnd || scanner.peek() === char.AT) scanner.expected("a type");
      if (scanner.peek() === char.BANG) this.instructions.attachment();
      else scanner.skipGroup();
    }
  }

  /** Up to the next entity, since nothing marks the end of one. */
  private skipRest(hasAttachments: boolean): void {
    const { scanner } = this;
    let depth = 0;
    let open = 0;
    for (let byte = scanner.peek(); !scanner.isAtEnd; byte = scanner.peek()) {
      if (depth <= 0 && this.isAtEntity()) return;
      if (depth === 0) open = scanner.at;
      depth += char.nestingOf(byte);
      if (byte === char.BANG && hasAttachments) this.instructions.attachment();
      else if (byte === char.BANG || depth < 0) scanner.expected("a definition, a declaration or metadata");
      else if (scanner.eatWord("blockaddress")) this.constants.blockAddress();
      else scanner.skipToken();
    }
    if (depth > 0) scanner.fail(messages.unclosed("bracket"), open);
  }

  /** Groups with the same attributes are one, in whatever order they are written. */
  private attributeGroup(): void {
    const { scanner } = this;
    const { attributeGroups, words } = this.context;
    if (!scanner.match(/#\d+/y)) scanner.expected("a group's number, such as '#0'");
    scanner.expect(char.EQUALS);
    scanner.expect(char.OPEN_BRACE);
    const part = (): ByteString => {
      if (scanner.peek() === char.QUOTE) return quote(scanner.string());
      const word = scanner.word() || scanner.expected("an attribute or '}'");
      if (scanner.peek() !== char.OPEN_PAREN) return word;
      const start = scanner.at;
      scanner.skipGroup();
      return word + scanner.text.slice(start, scanner.at);
    };
    const attributes = new Set<ByteString>();
    while (!scanner.eat(char.CLOSE_BRACE)) attributes.add(part() + (scanner.eat(char.EQUALS) ? `=${part()}` : ""));
    const sorted = [...attributes].sort();
    const key = sorted.map((attribute) => words.intern(attribute));
    attributeGroups.intern(key, (id) => ({ id, text: `{ ${sorted.join(" ")} }` }));
  }

  /** Returns whether any temporary is left. */
  private reportUndefined(): boolean {
    const { diagnostics, graph, limits } = this.context;
    const { nodes } = graph;
    const states = nodes.state.subarray(0, nodes.size);
    let node: NodeId = states.indexOf(TEMPORARY);
    const isAnyLeft = node >= 0;
    if (this.context.lacksNodes) return isAnyLeft;
    for (; node >= 0; node = states.indexOf(TEMPORARY, node + 1)) {
      const number = nodes.number[node] >>> 0;
      if (this.broken.has(number)) continue;
      if (diagnostics.errorCount >= limits.errors) this.context.refuse("errors", nodes.start[node]);
      diagnostics.report("error", messages.undefinedNode(number), nodes.start[node]);
    }
    return isAnyLeft;
  }

  /** As a call's operand, LLVM takes a tuple of one constant for that constant, and `!{null}` for `!{}`. */
  private unwrapCallOperands(): void {
    const { sites, graph } = this.context;
    const { nodes } = graph;
    for (const index of sites.inCalls) {
      const { slot, start, end } = sites.at(index);
      const node = nodeOf(nodes.held[slot]);
      if (node === NO_NODE || nodes.kindOf(node) !== TUPLE || nodes.operandCount[node] !== 1) continue;
      const [only] = nodes.operandsOf(node);
      if (tagOf(only) === CONSTANT) nodes.held[slot] = only;
      if (only !== NULL) continue;
      const fresh = nodes.size;
      const empty = graph.create(TUPLE, "inline", new IntList(), 0);
      if (empty === fresh) nodes.place(empty, NO_NUMBER, start, end);
      nodes.held[slot] = nodeOperand(empty);
    }
  }
}
