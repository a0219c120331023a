import type { Position, SourceFile, Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Write } from "../history/events.ts";
import { EntryKind, type Expression } from "../history/expression-log.ts";
import type { Form } from "../operators/operator.ts";
import type { Loop } from "../records/expansion.ts";
import type { Multiclass, TableRecord } from "../records/record.ts";
import { siteIn } from "../resolve/bindings.ts";
import { fold, foldInstance } from "../resolve/resolve.ts";
import type { Point } from "../update/unit.ts";
import type { Updater } from "../update/updater.ts";
import type { Type, TypePool } from "../values/types.ts";
import type { ValuePool } from "../values/value-pool.ts";
import { Kind, type InstanceValue, type OperationValue, type Value } from "../values/value.ts";
import type { Lexer } from "./lexer.ts";
import type { LostNames } from "./lost-names.ts";
import { Scope } from "./scope.ts";
import type { StatementExtents } from "./statement-extent.ts";

/** Where an expression begins, in the source and in the log. */
export interface Opening {
  readonly start: Position;
  readonly firstEntry: number;
}

/** The state that the functions of this folder share. TableGen is evaluated as it is read, so there is no tree. */
export class Parser {
  readonly types: TypePool;
  readonly values: ValuePool;
  scope = new Scope(undefined);
  /** The record that values are being read for. */
  record: TableRecord | undefined = undefined;
  multiclass: Multiclass | undefined = undefined;
  /** The number of the last variable before that multiclass. */
  lastOuterVariable = -1;
  /** The open `foreach` and `if` statements, outermost first. */
  readonly loops: Loop[] = [];
  /** The items of the open `let` statements, outermost first. */
  readonly lets: Write[] = [];
  /** How many of them have been applied to a record. */
  linkedLets = 0;
  depth = 0;
  /** For the files in which a statement has failed. */
  readonly extents = new Map<SourceFile, StatementExtents>();
  lostNames: LostNames | undefined = undefined;

  constructor(
    readonly context: TableGenContext,
    readonly lexer: Lexer,
    readonly updater: Updater | undefined,
    readonly endsEarly?: (unitCount: number) => boolean,
  ) {
    this.types = context.types;
    this.values = context.values;
  }

  /** Whether a statement here runs at once, rather than with the multiclass or loop around it. */
  get isOutermost(): boolean {
    return this.multiclass === undefined && this.loops.length === 0;
  }

  descend(): void {
    if (++this.depth > this.context.limits.nestingDepth) this.context.refuse("nestingDepth", this.lexer.start);
  }

  ascend(): void {
    this.depth--;
  }

  within<Result>(scope: Scope, record: TableRecord | undefined, read: () => Result): Result {
    const outerScope = this.scope;
    const outerRecord = this.record;
    this.scope = scope;
    this.record = record;
    const result = read();
    this.scope = outerScope;
    this.record = outerRecord;
    return result;
  }

  open(): Opening {
    return { start: this.lexer.start, firstEntry: this.context.expressions.length };
  }

  close({ start, firstEntry }: Opening, value: Value, end = this.endFrom(start)): Expression {
    return this.keepSpan({ value, start, end, firstEntry, endEntry: this.context.expressions.length });
  }

  /** Whatever holds a position beyond its statement goes through this or `keepPoint`, so that an update can move it. */
  keepSpan<Kept extends Span>(span: Kept): Kept {
    this.context.tracker?.keepSpan(span);
    return span;
  }

  keepPoint<Kept extends Point>(point: Kept): Kept {
    this.context.tracker?.keepPoint(point);
    return point;
  }

  siteAt(start: Position): Span {
    return this.keepSpan({ start, end: start });
  }

  log(
    kind: EntryKind,
    { start, firstEntry }: Opening,
    written: number,
    result: Value,
    end = this.endFrom(start),
    moment = this.context.clock.moment,
  ): Value {
    this.context.expressions.add(kind, firstEntry, start, end, written, result.id, moment);
    return result;
  }

  /** Notes a list, dag or bits value if anything inside it was noted. */
  logContainer(opening: Opening, value: Value): Value {
    return opening.firstEntry === this.context.expressions.length
      ? value
      : this.log(EntryKind.Plain, opening, value.id, value);
  }

  /** Applies an operator to the text from `opening` on, and notes that for explanations. */
  apply(opening: Opening, form: Form, operands: readonly Value[], type: Type, end?: Position): Value {
    return this.foldWritten(opening, this.values.operation(form, operands, type), end);
  }

  foldWritten(opening: Opening, written: OperationValue | InstanceValue, end?: Position): Value {
    const { context, record } = this;
    const { moment } = context.clock;
    const site = siteIn(context, record);
    context.cursor = opening.start;
    context.isFoldingWhileParsing = true;
    const result =
      written.kind === Kind.Instance
        ? foldInstance(site, written)
        : fold(site, written.data, written.operands, written.type);
    context.isFoldingWhileParsing = false;
    return this.log(record ? EntryKind.FoldedInRecord : EntryKind.Folded, opening, written.id, result, end, moment);
  }

  /** An `include` may stand even inside an expression, whose span then ends with its own file. */
  private endFrom(start: Position): Position {
    const { previousEnd, fileStart } = this.lexer;
    if (start >= fileStart && previousEnd <= this.lexer.start) return Math.max(start, previousEnd);
    const file = this.context.sources.fileAt(start);
    return previousEnd < start ? start : Math.min(previousEnd, file.base + file.text.length);
  }
}
