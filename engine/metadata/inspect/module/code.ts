// The instructions and debug records of functions. The reader passes over them, so each body is cut up when it is asked for.
import type { ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import type { Span } from "../../../context/sources.ts";
import type { MetadataContext } from "../../context.ts";
import type { Holder, Site } from "../../graph/sites.ts";
import { CONSTANT, NO_NODE, nodeOf, NULL, payloadOf, tagOf, type NodeId, type Operand } from "../../operand.ts";
import { spellName, unescape } from "../../pools/quoting.ts";
import * as char from "../../syntax/characters.ts";
import { CALL_PREFIXES, ModuleTokens } from "./tokens.ts";

/** The role of a site that is a `!dbg`. */
export const DBG = 0;

const CALLS = ["call", "invoke", "callbr"];
const DEBUG_CALL = /^@llvm\.dbg\.(value|declare|assign|label|addr)$/;
const KILLED = /(?:^|\s)(?:poison|undef)$/;
const NO_VALUE_OPERATIONS = /^!DIExpression\((?:DW_OP_LLVM_fragment[^)]*)?\)$/;

/** An instruction or a debug record. */
export interface Line extends Span {
  readonly holder: Holder;
  /** In its function, from 1. */
  readonly number: number;
  readonly block: ByteString;
  /** With its `%`, or empty. */
  readonly result: ByteString;
  /** For a debug record, also one that is written as a call: `#dbg_value` and so on. */
  readonly opcode: ByteString;
  /** Of a direct call, with its `@`. */
  readonly callee: ByteString | undefined;
  /** Where its attachments start, or its end. */
  readonly codeEnd: number;
}

/** A node, or else the text of a value. */
export type Argument = Operand | ByteString;

/** The operands of a debug record. A label has no value, and stands in `variable`. */
export interface DebugOperands {
  readonly value: Argument | undefined;
  readonly variable: Argument;
  readonly expression: Argument | undefined;
  readonly location: Argument;
  /** Of `#dbg_assign`. */
  readonly assignment?: readonly [id: Argument, address: Argument, expression: Argument];
}

export function isDebugRecord({ opcode }: Line): boolean {
  return opcode.charCodeAt(0) === char.HASH;
}

export function nodeIn(argument: Argument | undefined): NodeId {
  return typeof argument === "number" ? nodeOf(argument) : NO_NODE;
}

export class Code {
  private knownTokens: ModuleTokens | undefined;
  /** One string for each opcode, and not one for each line. */
  private readonly shared = memoize((text: ByteString) => text);

  constructor(private readonly context: MetadataContext) {}

  /** Anew for each call. None for a function that an error cut short. */
  linesOf(holder: Holder): Line[] {
    const { body, end } = holder;
    if (body === undefined || end === undefined) return [];
    const { tokens } = this;
    const { base } = tokens.file;
    const lines: Line[] = [];
    let block = "";
    tokens.seek(body);
    tokens.advance();
    while (tokens.first !== char.END && base + tokens.end < end) {
      if (tokens.following === char.COLON) {
        block = tokens.text;
        tokens.advance();
        tokens.advance();
        continue;
      }
      const line = this.readLine(holder, lines.length + 1, block);
      if (line.opcode !== "uselistorder") lines.push(line);
    }
    return lines;
  }

  /** Without its attachments, on one line. */
  textOf({ start, codeEnd }: Line): ByteString {
    return this.squeezed({ start, end: codeEnd });
  }

  squeezed(span: Span): ByteString {
    const text = this.context.sources.textOf(span);
    const isPlain = !/[\n;]| {2}/.test(text);
    return isPlain ? text : text.replace(/("[^"]*")|(?:\s|;.*)+/g, (_, string?: string) => string ?? " ").trim();
  }

  sitesOf({ start, end }: Span): Site[] {
    return this.context.sites.between(start, end);
  }

  held({ slot }: Site): Operand {
    return this.context.graph.nodes.held[slot];
  }

  dbgAmong(sites: readonly Site[]): Operand | undefined {
    const site = sites.find(({ role }) => role === DBG);
    return site && this.held(site);
  }

  /** Its `!dbg`, or for a debug record its last operand. */
  locationOf(line: Line): NodeId {
    const sites = this.sitesOf(line);
    if (!isDebugRecord(line) || line.callee !== undefined) return nodeIn(this.dbgAmong(sites));
    const last = sites.at(-1);
    return nodeIn(last && this.held(last));
  }

  operandsOf(line: Line): DebugOperands {
    const all = this.argumentsOf(line);
    if (line.callee !== undefined) all.push(this.dbgAmong(this.sitesOf(line)) ?? NULL);
    const location = all[all.length - 1];
    if (line.opcode === "#dbg_label") return { value: undefined, variable: all[0], expression: undefined, location };
    const [value, variable = NULL, expression, id, address, addressExpression] = all;
    const assignment = all.length > 6 ? ([id, address, addressExpression] as const) : undefined;
    return { value, variable, expression, location, assignment };
  }

  /** Whether the record says that its variable has no value from here on. */
  isKill({ value, expression }: DebugOperands): boolean {
    if (typeof value !== "number") return value !== undefined && KILLED.test(value);
    const { graph, constants, sources } = this.context;
    const { nodes } = graph;
    const isUndefined = (operand: Operand): boolean =>
      tagOf(operand) === CONSTANT && KILLED.test(constants.pool.entries[payloadOf(operand)].text);
    const node = nodeOf(value);
    if (node === NO_NODE) return isUndefined(value);
    if (nodes.kindOf(node).list !== "values") return true;
    if (nodes.operandCount[node] > 0) return nodes.operandsOf(node).some(isUndefined);
    const own = nodeIn(expression);
    return NO_VALUE_OPERATIONS.test(sources.textOf({ start: nodes.start[own], end: nodes.end[own] }));
  }

  /** Whether it tells a debugger where its variable is. An assignment can do so by its address alone. */
  locates(operands: DebugOperands): boolean {
    const address = operands.assignment?.[1];
    return !this.isKill(operands) || (address !== undefined && !this.isKill({ ...operands, value: address }));
  }

  private get tokens(): ModuleTokens {
    return (this.knownTokens ??= new ModuleTokens(this.context));
  }

  private readLine(holder: Holder, number: number, block: ByteString): Line {
    const { tokens } = this;
    const { base } = tokens.file;
    const start = base + tokens.start;
    const last = (holder.end ?? 0) - base;
    let result = "";
    let opcode = "";
    let callee: ByteString | undefined;
    let codeEnd = 0;
    let [lastStart, lastEnd, beforeLastEnd] = [0, 0, 0];
    for (let depth = 0; tokens.first !== char.END && tokens.end < last; tokens.advance()) {
      const { first } = tokens;
      if (depth <= 0 && lastEnd > 0 && tokens.startsInstruction(lastStart, lastEnd)) break;
      if (opcode === "" || CALL_PREFIXES.has(opcode)) {
        if (tokens.following === char.EQUALS) result = tokens.text;
        else if (first !== char.EQUALS) opcode = this.shared(tokens.text);
      } else if (first === char.AT && depth === 0 && tokens.following === char.OPEN_PAREN && CALLS.includes(opcode))
        callee ??= this.shared(globalName(tokens.text));
      else if (codeEnd === 0 && tokens.isAttachmentKind) codeEnd = beforeLastEnd;
      depth += char.nestingOf(first);
      [beforeLastEnd, lastStart, lastEnd] = [lastEnd, tokens.start, tokens.end];
    }
    const debugKind = callee && DEBUG_CALL.exec(callee)?.[1];
    if (debugKind) opcode = this.shared(`#dbg_${debugKind}`);
    return {
      holder,
      number,
      block,
      result,
      opcode,
      callee,
      start,
      end: base + lastEnd,
      codeEnd: base + (codeEnd || lastEnd),
    };
  }

  /** Of a call, only those that are metadata. */
  private argumentsOf(line: Line): Argument[] {
    const { tokens } = this;
    const { base } = tokens.file;
    const found: Argument[] = [];
    tokens.seek(line.start);
    if (line.callee !== undefined) while (tokens.first !== char.AT && base + tokens.end < line.end) tokens.advance();
    tokens.advance();
    while (tokens.first !== char.CLOSE_PAREN && base + tokens.end < line.end) {
      tokens.advance();
      const isMetadata = line.callee === undefined || tokens.text === "metadata";
      if (line.callee !== undefined) tokens.advance();
      const { site, start } = tokens;
      let end = start;
      for (let depth = 0; base + tokens.end < line.end; tokens.advance()) {
        if (depth === 0 && (tokens.first === char.COMMA || tokens.first === char.CLOSE_PAREN)) break;
        depth += char.nestingOf(tokens.first);
        end = tokens.end;
      }
      if (isMetadata) found.push(site ? this.held(site) : this.squeezed({ start: base + start, end: base + end }));
    }
    return found;
  }
}

/** In the one spelling that a holder's name has. */
export function globalName(written: ByteString): ByteString {
  return written[1] === '"' ? `@${spellName(unescape(written.slice(2, -1)))}` : written;
}
