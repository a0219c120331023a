import type { ByteString } from "../../../context/bytes.ts";
import type { Position } from "../../../context/sources.ts";
import type { MetadataContext } from "../../context.ts";
import { NO_NUMBER } from "../../graph/nodes.ts";
import { OVERRIDDEN, type Site } from "../../graph/sites.ts";
import { NO_NODE, type NodeId } from "../../operand.ts";
import * as char from "../../syntax/characters.ts";

const IS_BLANK = char.byteSet(/[ \t\r\n\0]/);
const ENDS_LINE = char.byteSet(/[\r\n]/);
const STARTS_WORD = char.byteSet(/[-+\w$.\\%@#^!]/);
const IS_IN_WORD = char.byteSet(/[-+\w$.\\]/);
const LOWER_X = 120;
export const CALL_PREFIXES = new Set(["tail", "musttail", "notail"]);
/** What can begin an instruction that has no result. */
const VOID_WORDS = new Set([
  ...CALL_PREFIXES,
  ..."store br ret call invoke callbr switch indirectbr unreachable resume fence cleanupret catchret uselistorder".split(
    " ",
  ),
]);
const STARTS_VOID_WORD = char.byteSet(/[tmnsbrciuf]/);

/**
 * The tokens of a module, without comments and the definitions of nodes. A place where the reader found a node is one
 * token. The reader passes over most of this text, so that a load does not pay for it.
 */
export class ModuleTokens {
  start = 0;
  end = 0;
  /** The token's first byte; `END` after the last, and `BANG` for a site. */
  first = char.END;
  /** If the token is one. */
  site: Site | undefined;
  readonly bytes: Buffer;
  readonly file: MetadataContext["module"];
  private nextStart: number;
  private lineEnd = -1;
  private lineCount = 0;
  private nextSite: Site | undefined;
  private siteCount = 0;
  private nextNode: NodeId = NO_NODE + 1;

  constructor(private readonly context: MetadataContext) {
    const file = (this.file = context.module);
    this.bytes = Buffer.alloc(file.text.length + 1);
    this.bytes.write(file.text, "latin1");
    this.nextStart = this.skipBlanks(file.start);
    this.takeSite();
    this.advance();
  }

  get text(): ByteString {
    return this.file.text.slice(this.start, this.end);
  }

  /** The first byte of the token after this one. */
  get following(): number {
    return this.bytes[this.nextStart];
  }

  /** Whether it is `%1`, `@1` or `#1`. */
  get isNumbered(): boolean {
    const { first } = this;
    return (
      (first === char.PERCENT || first === char.AT || first === char.HASH) && char.isDigit(this.bytes[this.start + 1])
    );
  }

  /** Whether it is the `!dbg` of `!dbg !1`. */
  get isAttachmentKind(): boolean {
    const next = this.nextSite;
    if (this.first !== char.BANG || !next || (next.role < 0 && next.role !== OVERRIDDEN)) return false;
    return next.start - this.file.base === this.nextStart;
  }

  /** The token's. */
  get line(): number {
    const { text } = this.file;
    for (; this.lineEnd < this.start; this.lineCount++)
      this.lineEnd = (text.indexOf("\n", this.lineEnd + 1) + 1 || text.length + 1) - 1;
    return this.lineCount;
  }

  advance(): void {
    this.read();
    this.nextStart = this.skipBlanks(this.end);
  }

  /** Goes to a token of a function. `line` is of no use after that. */
  seek(position: Position): void {
    this.nextStart = position - this.file.base;
    this.siteCount = this.context.sites.firstFrom(position);
    this.takeSite();
    this.advance();
  }

  /** Whether this token starts a line of a body, given where the token before it is. */
  startsInstruction(lastStart: number, lastEnd: number): boolean {
    const { first } = this;
    if (first === char.CLOSE_BRACE || (first === char.HASH && !this.isNumbered)) return true;
    const { following } = this;
    if (following === char.COLON || (following === char.EQUALS && first === char.PERCENT)) return true;
    if (STARTS_VOID_WORD[first] === 0 || this.bytes[lastStart] === char.EQUALS) return false;
    // A type such as `i32` is by far the commonest word.
    if (char.isDigit(this.bytes[this.start + 1]) || !VOID_WORDS.has(this.text)) return false;
    return !CALL_PREFIXES.has(this.file.text.slice(lastStart, lastEnd));
  }

  private read(): void {
    const { bytes, file } = this;
    let at = this.nextStart;
    for (let after: number; bytes[at] === char.BANG && (after = this.definitionEnd(at)) > at;)
      at = this.skipBlanks(after);
    this.start = at;
    this.first = bytes[at];
    this.site = undefined;
    if (at >= file.text.length) return void (this.end = at);
    if (this.nextSite && this.nextSite.start - file.base <= at) {
      this.site = this.nextSite;
      this.first = char.BANG;
      this.end = this.site.end - file.base;
      return this.takeSite();
    }
    if (STARTS_WORD[bytes[at]] === 1) {
      // `2x` in `[2x i8]` is two tokens.
      if (char.isDigit(bytes[at])) while (char.isDigit(bytes[at + 1])) at++;
      const isCount = char.isDigit(this.first) && bytes[at + 1] === LOWER_X && IS_IN_WORD[bytes[at + 2]] === 0;
      for (at++; !isCount && IS_IN_WORD[bytes[at]] === 1;) at++;
      if (at > this.start + 1 || bytes[at] !== char.QUOTE) return void (this.end = at);
    }
    this.end = bytes[at] === char.QUOTE ? file.text.indexOf('"', at + 1) + 1 || file.text.length : at + 1;
  }

  private takeSite(): void {
    const { sites } = this.context;
    this.nextSite = this.siteCount < sites.length ? sites.at(this.siteCount++) : undefined;
  }

  /** Where the definition that starts here ends, or 0. */
  private definitionEnd(at: number): number {
    if (!char.isDigit(this.bytes[at + 1]) || this.nextSite?.start === this.file.base + at) return 0;
    const { nodes } = this.context.graph;
    for (; this.nextNode < nodes.size; this.nextNode++) {
      const node = this.nextNode;
      if (nodes.number[node] === NO_NUMBER || nodes.isStandIn(node) || nodes.start[node] < this.file.base + at)
        continue;
      return nodes.start[node] === this.file.base + at ? nodes.end[node] - this.file.base : 0;
    }
    return 0;
  }

  private skipBlanks(from: number): number {
    const { bytes } = this;
    const { text } = this.file;
    for (let at = from; ; at++) {
      if (at >= text.length) return text.length;
      if (bytes[at] === char.SEMICOLON) {
        while (at < text.length && ENDS_LINE[bytes[at]] === 0) at++;
      } else if (bytes[at] === char.SLASH && bytes[at + 1] === char.STAR)
        at = text.indexOf("*/", at + 2) + 1 || text.length;
      else if (IS_BLANK[bytes[at]] === 0) return at;
    }
  }
}
