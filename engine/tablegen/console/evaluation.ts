import type { ByteString } from "../../context/bytes.ts";
import { LoadStopped, type Diagnostic, type Note } from "../../context/diagnostics.ts";
import type { Position, SourceFile } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Moment } from "../history/clock.ts";
import type { Expression } from "../history/expression-log.ts";
import { isStackOverflow } from "../index.ts";
import * as messages from "../messages.ts";
import { quoteValue } from "../print/values.ts";
import { isSettledBit } from "../records/define.ts";
import { fit } from "../records/edits.ts";
import { RecordKind, TableClass, TableRecord } from "../records/record.ts";
import { stuckNotes } from "../records/stuck.ts";
import { toBindings, type Binding } from "../replay/event-bindings.ts";
import type { Environment } from "../resolve/environment.ts";
import { finalPass } from "../resolve/field-resolver.ts";
import type { Pass } from "../resolve/pass.ts";
import { resolve } from "../resolve/resolve.ts";
import { Lexer } from "../syntax/lexer.ts";
import { Parser } from "../syntax/parser.ts";
import { Scope } from "../syntax/scope.ts";
import { Token } from "../syntax/tokens.ts";
import { parseExpression } from "../syntax/values.ts";
import { isConcrete, Kind, type Value } from "../values/value.ts";
import { RecordScope } from "./record-scope.ts";
import { readerOf } from "./scratch.ts";

/** The path of an expression's text among the sources. */
export const EXPRESSION_FILE = "<expression>";

/** One of the passes that follow the parser, as a replay needs it. */
export interface Stage {
  readonly moment: Moment;
  /** None for the final pass. */
  readonly bindings: readonly Binding[];
}

/** An expression, read as the value of one more field of a def at the end of the file. It lives in one `inScratch`. */
export class Evaluation {
  readonly file: SourceFile;
  /** Has the fields of the record that the expression is inside, and stands where the expression does. */
  readonly record: TableRecord;
  /** After a syntax error, it is where that was. */
  readonly parser: Parser;
  readonly stages: Stage[] = [];
  expression: Expression | undefined;
  /** None after an error. */
  value: Value | undefined;
  private readonly outerScope: RecordScope | undefined;

  /** @param around Lends its names, in place of those of `inside`. */
  constructor(
    readonly context: TableGenContext,
    text: ByteString,
    readonly inside: TableRecord | undefined,
    around?: Scope,
  ) {
    const reader = (context.reader = readerOf(text));
    const lexer = new Lexer(context, EXPRESSION_FILE, { reader });
    this.file = lexer.file;
    this.parser = new Parser(context, lexer, undefined);
    this.parser.record = this.record = this.standIn();
    this.outerScope =
      inside &&
      new RecordScope(context, inside, (text, notes) =>
        lexer.fail({ code: "ambiguous-name", text }, this.startOfLastWord(), notes),
      );
    this.parser.scope = around ?? new Scope(this.outerScope, this.record);
  }

  /** Whether it is too costly to do again. */
  get hasRunAway(): boolean {
    return ["limit", "runaway-recursion", "stack-exhausted"].includes(this.context.diagnostics.lastError?.code ?? "");
  }

  read(): void {
    const { context, parser } = this;
    const { lexer } = parser;
    context.failures.beginStatement();
    context.cursor = this.file.base;
    this.attempt(() => {
      lexer.advance();
      const expression = parseExpression(parser);
      lexer.accept(Token.Semicolon);
      if (!lexer.is(Token.End)) lexer.failExpected("the end of the expression");
      this.expression = expression;
    });
  }

  run(): void {
    this.read();
    const { context, expression } = this;
    if (expression === undefined) return;
    context.cursor = expression.start;
    this.record.site = expression;
    this.attempt(() => {
      const bindings = [...(this.outerScope?.used.values() ?? [])];
      let value = this.asField(context, expression.value);
      for (const each of bindings.length > 0 ? [bindings, []] : [[]]) {
        this.stages.push({ moment: context.clock.moment, bindings: each });
        value = resolve(value, this.passFor(context, each));
      }
      value = this.checked(value, expression.value);
      if (context.diagnostics.errorCount === 0) this.value = value;
    });
  }

  /** A field of `bits` holds its value bit by bit. */
  asField(env: Environment, value: Value): Value {
    return isPlainRead(value) ? value : (fit(env, value, value.type) ?? value);
  }

  passFor(env: Environment, bindings: readonly Binding[]): Pass {
    const { record } = this;
    return bindings.length > 0 ? toBindings(bindings).newPass(env, record) : finalPass(env, record, undefined);
  }

  holds(position: Position): boolean {
    return position >= this.file.base;
  }

  private standIn(): TableRecord {
    const { context, inside } = this;
    const site = { start: this.file.base, end: this.file.base };
    if (inside instanceof TableClass) {
      const copy = inside.snapshot();
      copy.parameters = inside.parameters.map((parameter) => ({ ...parameter }));
      return Object.assign(copy, { site });
    }
    return new TableRecord(
      RecordKind.Def,
      inside?.name ?? context.values.string(EXPRESSION_FILE),
      site,
      inside ?? context.blank,
    );
  }

  private checked(resolved: Value, written: Value): Value {
    const { context, record } = this;
    const value = isPlainRead(written) ? this.storedFor(resolved) : (fit(context, resolved, written.type) ?? resolved);
    if (value.extent > context.limits.printedBytes) context.exceed("printedBytes", record);
    if (isConcrete(value) || (isPlainRead(written) && !isPlainRead(value)) || record instanceof TableClass)
      return value;
    const stuck = value.kind === Kind.Bits ? value.operands.find((bit) => !isSettledBit(record, bit)) : value;
    if (stuck === undefined) return value;
    const message = { code: "not-fully-resolved", text: `this could not be fully resolved: ${quoteValue(value)}` };
    return context.fail(message, record, stuckNotes(record, stuck));
  }

  /** Whoever asks for just a field wants to see it, even if it is unset or holds references. */
  private storedFor(value: Value): Value {
    const subject = value.operands.at(0);
    const owner = value.kind === Kind.Variable ? this.record : subject?.kind === Kind.Def ? subject.data : undefined;
    const name =
      value.kind === Kind.Variable ? value.data : value.kind === Kind.Operation ? value.data.field : undefined;
    if (owner) this.context.failures.skipFor(this.context.failures.suspect);
    return (name && owner?.values[owner.layout.slotOf(name)]) ?? value;
  }

  private attempt(work: () => void): void {
    const { context } = this;
    try {
      work();
    } catch (error) {
      if (isStackOverflow(error)) context.diagnostics.report("error", messages.stackExhausted(), this.file.base);
      else if (!(error instanceof LoadStopped)) throw error;
      else if (!context.diagnostics.all.includes(error.diagnostic)) this.reportLoss(error.diagnostic);
      context.unwind(context.diagnostics.lastError as Diagnostic, 0);
    }
  }

  private reportLoss(cause: Diagnostic): void {
    const { context } = this;
    const isReading = this.expression === undefined && !context.isFoldingWhileParsing;
    const notes: Note[] = [{ text: cause.text, position: cause.position }];
    const text = "this needs something that an error in the files kept from being made";
    const position = isReading ? this.startOfLastWord() : context.cursor;
    context.diagnostics.report("error", { code: "not-made", text }, position, notes);
  }

  /** The parser looks a name up when it has gone past it. */
  private startOfLastWord(): Position {
    const { base, text } = this.file;
    const before = text.slice(0, Math.max(0, this.parser.lexer.previousEnd - base));
    let start = before.length;
    while (/\w/.test(before.charAt(start - 1))) start--;
    return base + start;
  }
}

/** `name` or `record.name`. */
function isPlainRead(value: Value): boolean {
  return value.kind === Kind.Variable || (value.kind === Kind.Operation && value.data.field !== undefined);
}
