import type { ByteString } from "../../../context/bytes.ts";
import { memoize } from "../../../context/memoize.ts";
import { lastAtOrBefore } from "../../../context/sources.ts";
import type { Family, Handle, RecordDetails, SnapshotBuilder } from "../../../inspect/compare/snapshot.ts";
import type { Work } from "../../../inspect/database.ts";
import type { MetadataContext } from "../../context.ts";
import { IN_NAMED_METADATA, OVERRIDDEN, type Site } from "../../graph/sites.ts";
import type { Operand } from "../../operand.ts";
import * as char from "../../syntax/characters.ts";
import { ModuleTokens } from "../module/tokens.ts";
import type { OperandWriter } from "./operand-writer.ts";
import { TextPool } from "./text-pool.ts";

const ENTITY_WORDS = new Set([
  "define",
  "declare",
  "attributes",
  "source_filename",
  "target",
  "module",
  "deplibs",
  "uselistorder",
  "uselistorder_bb",
]);
const NO_SPACE_BEFORE = char.byteSet(/[,()\]>*:]/);
const NO_SPACE_AFTER = char.byteSet(/[([<]/);
const IS_SIGIL = char.byteSet(/[!@%$^]/);
const ITS_CODE = [0];
const BYTES_IN_STEP = 1 << 18;

/** One entity or instruction, as far as it has been read. */
interface Statement {
  text: string;
  readonly attachments: Site[];
}

/**
 * Describes all of a module but its nodes: an attachment means something only with the code that it is on. Each entity
 * and each instruction is a record with its tokens in one field, and a field for each kind of attachment.
 */
export class ModuleWriter {
  private tokens!: ModuleTokens;
  /** While a function's head is read: its numbered arguments. */
  private parameters: ByteString[] | undefined;
  private readonly bodies: ReadonlySet<number | undefined>;
  private readonly namedMetadata = new Map<ByteString, Operand[]>();
  private readonly timesNamed = new Map<ByteString, number>();
  private readonly families = memoize((_identity: string) => memoize((_kind: string) => new Map<unknown, number>()));
  private readonly texts = new TextPool();
  private readonly orderOf = memoize((kind: string) => this.builder.sequence(kind));

  constructor(
    private readonly context: MetadataContext,
    private readonly builder: SnapshotBuilder,
    private readonly operands: OperandWriter,
  ) {
    this.bodies = new Set(context.sites.holders.map(({ body }) => body));
  }

  *write(): Work<void> {
    const { builder } = this;
    const file = this.context.module;
    const tokens = (this.tokens = new ModuleTokens(this.context));
    for (let paused = 0; tokens.first !== char.END;) {
      this.entity();
      if (tokens.start - paused > BYTES_IN_STEP) yield (paused = tokens.start) / file.text.length;
    }
    const family = builder.family({ kind: "metadata", identity: "name", fields: [{ name: "operands", type: "list" }] });
    for (const [name, held] of this.namedMetadata) {
      builder.record(family, name, { sequence: this.orderOf("metadata") });
      builder.cells.push(builder.value(`{${held.map((operand) => this.operands.operand(operand)).join(", ")}}`));
    }
  }

  private entity(): void {
    const { tokens, operands } = this;
    const { first, text: word } = tokens;
    if (first === char.BANG && !tokens.site) return this.readNamedMetadata();
    if (word === "define" || word === "declare") return this.function();
    if (word === "attributes") tokens.advance();
    const name = tokens.text;
    if (tokens.isNumbered && tokens.first !== char.PERCENT) {
      const handle = operands.handleOfNumbered(name);
      tokens.advance();
      tokens.advance();
      const kind = first === char.AT ? "global" : "attributes";
      const sequence = first === char.AT ? this.orderOf(kind) : undefined;
      return this.add(kind, "content", name, this.statement(false), { handle, sequence });
    }
    const statement = this.statement(false);
    const [head, ...rest] = statement.text.split(" = ");
    const kind = first === char.AT ? "global" : first === char.PERCENT ? "type" : "module";
    const sequence = first === char.AT || rest.length === 0 ? this.orderOf(kind) : undefined;
    if (rest.length === 0 || word === "module")
      return this.add(kind, "content", name, statement, { sequence, label: ITS_CODE });
    statement.text = rest.join(" = ");
    this.add(kind, "name", this.unique(head), statement, { sequence });
  }

  /** A name that is defined again adds to its operands. */
  private readNamedMetadata(): void {
    const { tokens } = this;
    const held = this.namedMetadata.get(tokens.text) ?? [];
    this.namedMetadata.set(tokens.text, held);
    for (; tokens.first !== char.END && tokens.first !== char.CLOSE_BRACE; tokens.advance()) {
      if (tokens.site?.role === IN_NAMED_METADATA) held.push(this.heldAt(tokens.site));
    }
    tokens.advance();
  }

  private function(): void {
    const { tokens, builder, operands } = this;
    const { holders } = this.context.sites;
    const position = tokens.file.base + tokens.start;
    const name = this.unique(holders[lastAtOrBefore(holders.length, (at) => holders[at].start, position)]?.name ?? "@");
    const { line } = tokens;
    operands.enterFunction(name);
    this.parameters = [];
    const head = this.statement(false);
    const { parameters } = this;
    this.parameters = undefined;
    const owner = builder.recordCount;
    this.add("function", "name", name, head, { sequence: this.orderOf("function") });
    const sequence = builder.sequence(name, owner);
    const addPart = (kind: string, local: ByteString, text: string): void => {
      const handle = /^%\d/.test(local) ? operands.handleOfNumbered(local) : undefined;
      this.add(kind, "place", local, { text, attachments: [] }, { handle, sequence, line, label: ITS_CODE });
    };
    parameters.forEach((local, index) => addPart("argument", local, `unnamed argument ${index + 1}`));
    if (this.isAtBody()) {
      tokens.advance();
      // The first block need not have a label, and then takes the next number.
      const entry = `%${Number(parameters.at(-1)?.slice(1) ?? -1) + 1}`;
      if (tokens.following !== char.COLON) addPart("block", entry, "(unnamed):");
      while (tokens.first !== char.END && tokens.first !== char.CLOSE_BRACE) this.instruction(sequence);
      tokens.advance();
    }
    const numbers = operands.leaveFunction(name);
    if (numbers.length > 0) addPart("numbering", "", numbers.join(", "));
  }

  private instruction(sequence: number): void {
    const { tokens, operands } = this;
    const line = tokens.line;
    const { following } = tokens;
    let name = "";
    let statement: Statement;
    let kind = tokens.first === char.HASH ? "debug record" : "instruction";
    if (following === char.COLON) {
      kind = "block";
      if (char.isDigit(tokens.first)) name = `%${tokens.text}`;
      statement = { text: name ? "(unnamed):" : `${tokens.text}:`, attachments: [] };
      tokens.advance();
      tokens.advance();
    } else {
      if (following === char.EQUALS && tokens.isNumbered) name = tokens.text;
      statement = this.statement(true);
    }
    const handle: Handle | undefined = name ? operands.handleOfNumbered(name) : undefined;
    if (kind === "block" && name && handle === undefined) statement.text = `${name.slice(1)}:`;
    this.add(kind, "place", name, statement, { handle, sequence, line, label: ITS_CODE });
  }

  /** Up to the start of the next one, which the words decide: line ends mean nothing in IR. */
  private statement(isInBody: boolean): Statement {
    const { tokens, operands, texts } = this;
    const attachments: Site[] = [];
    let last = char.OPEN_PAREN;
    let lastStart = 0;
    let lastEnd = 0;
    let hasComma = false;
    for (let depth = 0, count = 0; tokens.first !== char.END; count++) {
      const { first, site } = tokens;
      if (depth <= 0 && count > 0) {
        if (isInBody ? tokens.startsInstruction(lastStart, lastEnd) : this.isAtBody() || this.isAtEntity()) break;
      }
      depth += char.nestingOf(first);
      if (first === char.COMMA && !hasComma) hasComma = true;
      else if (tokens.isAttachmentKind) {
        tokens.advance();
        if (tokens.site && tokens.site.role !== OVERRIDDEN) attachments.push(tokens.site);
        hasComma = false;
      } else {
        texts.add(hasComma ? ", " : NO_SPACE_BEFORE[first] === 1 || NO_SPACE_AFTER[last] === 1 ? "" : " ");
        if (site) texts.add(operands.operand(this.heldAt(site)));
        else if (!tokens.isNumbered) texts.addBytes(tokens.bytes, tokens.start, tokens.end);
        else {
          if (depth === 1 && first === char.PERCENT && NO_SPACE_BEFORE[tokens.following] === 1)
            this.parameters?.push(tokens.text);
          const inFunction = last === char.AT && depth > 0 && hasComma ? this.addressed(lastStart, lastEnd) : undefined;
          texts.add(operands.numbered(tokens.text, inFunction));
        }
        last = first;
        lastStart = tokens.start;
        lastEnd = tokens.end;
        hasComma = false;
      }
      tokens.advance();
    }
    return { text: texts.take(), attachments };
  }

  /** The function of `blockaddress(@f, %1)`, given where `@f` is. */
  private addressed(start: number, end: number): ByteString | undefined {
    const { text } = this.tokens.file;
    return /blockaddress\s*\(\s*$/.test(text.slice(Math.max(0, start - 64), start))
      ? text.slice(start, end)
      : undefined;
  }

  private isAtBody(): boolean {
    const { first, file, start } = this.tokens;
    return first === char.OPEN_BRACE && this.bodies.has(file.base + start);
  }

  private isAtEntity(): boolean {
    const { tokens } = this;
    if (tokens.site || tokens.first === char.QUOTE) return false;
    if (!char.isLetter(tokens.first)) return IS_SIGIL[tokens.first] === 1 && tokens.following === char.EQUALS;
    return ENTITY_WORDS.has(tokens.text) && tokens.following !== char.OPEN_PAREN;
  }

  private add(
    kind: string,
    identity: Family["identity"],
    name: ByteString,
    { text, attachments }: Statement,
    details: RecordDetails,
  ): void {
    const { builder, operands } = this;
    const { names } = this.context.metadataKinds;
    const code = builder.value(text);
    if (attachments.length > 1)
      attachments.sort((left, right) => (left.role === right.role ? 0 : names[left.role] < names[right.role] ? -1 : 1));
    const key = attachments.length > 1 ? attachments.map(({ role }) => role).join() : attachments[0]?.role;
    const families = this.families(identity)(kind);
    let family = families.get(key);
    if (family === undefined) {
      // A global may have several of one kind.
      const attached = attachments.map(({ role }, at) => {
        const count = at - attachments.findIndex((other) => other.role === role);
        return { name: `!${names[role]}${count > 0 ? ` (${count + 1})` : ""}`, type: "" };
      });
      const fields = [{ name: "code", type: "" }, ...attached];
      families.set(key, (family = builder.family({ kind, identity, fields })));
    }
    // A number that is defined twice is an error of LLVM's to report. Mentions mean the first.
    const isTaken = details.handle !== undefined && builder.hasRecord(details.handle);
    builder.record(family, name, isTaken ? { ...details, handle: undefined } : details);
    builder.cells.push(code);
    for (const site of attachments) builder.cells.push(operands.cellOf(this.heldAt(site), undefined));
  }

  private heldAt({ slot }: Site): Operand {
    return this.context.graph.nodes.held[slot];
  }

  /** The reader does not mind a name that is defined twice. */
  private unique(name: ByteString): ByteString {
    const count = (this.timesNamed.get(name) ?? 0) + 1;
    this.timesNamed.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  }
}
