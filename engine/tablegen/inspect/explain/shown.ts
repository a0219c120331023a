import { toDisplay } from "../../../context/bytes.ts";
import type { TableGenContext } from "../../context.ts";
import type { Parts } from "../../print/parts.ts";
import { partsOf } from "../../print/values.ts";
import { RecordKind } from "../../records/record.ts";
import { Kind, type DefValue, type Value } from "../../values/value.ts";
import type { RecordRef } from "../../../inspect/browse/record-ref.ts";
import { Labeller } from "../label.ts";
import type { MarkedText, Segment } from "./answers.ts";
import { bitRuns, isHandedOn, LONGEST_CHARACTER, readableParts } from "../spelling.ts";

/** The parts of a value to highlight: all of it, or parts of the operands with those indexes. */
export type Marks = true | ReadonlyMap<number, Marks> | undefined;

/** One side of a step: a value, or source text in pieces. */
export type Shown = readonly (
  { readonly value: Value; readonly marks: Marks } | { readonly text: string; readonly marks: true | undefined }
)[];

export function marksAt(path: readonly number[], inner: Marks = true): Marks {
  return path.reduceRight<Marks>((marks, index) => new Map([[index, marks]]), inner);
}

/** The smallest parts in which two values differ to a reader. */
export function differences(before: Value | undefined, after: Value, budget = { nodes: 10_000 }): Marks {
  if (before?.id === after.id || (before?.kind === Kind.Variable && isHandedOn(before.data, after))) return undefined;
  if (before && isExtendedList(before, after)) {
    return new Map(after.operands.map((_, index) => [index, index >= before.operands.length || undefined]));
  }
  const isAlike =
    before?.kind === after.kind && before.tag === after.tag && before.operands.length === after.operands.length;
  if (!isAlike || after.operands.length === 0 || --budget.nodes < 0) return true;
  const marks = after.operands.map((operand, index) => differences(before.operands[index], operand, budget));
  if (marks.some(Boolean)) return new Map(marks.entries());
  // The operands read the same, so either they were handed on, or the difference is in the value itself.
  return after.operands.every(({ id }, index) => id === before.operands[index].id) || undefined;
}

export function isExtendedList(before: Value, after: Value): boolean {
  const areLists = before.kind === Kind.List && after.kind === Kind.List;
  const hasGrown = areLists && before.operands.length < after.operands.length;
  return hasGrown && before.operands.every(({ id }, index) => id === after.operands[index].id);
}

/** `exact` is as `--print-records` prints. The others are for reading, and `short` leaves out long stretches. */
export type Spelling = "short" | "long" | "exact";

/** How much is kept at each end of an unchanged stretch; and how much is read of each kind of text. */
const CONTEXT = 50;
const CHANGED = 240;
const UNCHANGED = 6_000;
const WHOLE = 1 << 22;
const BRIEF = 60;
/** For the arguments of an anonymous record, however little room is left. */
const LEAST_ARGUMENTS = 16;

export function render(
  shown: Shown,
  spelling: Spelling,
  context: TableGenContext,
  refOf: (reference: DefValue) => RecordRef,
): MarkedText {
  const writer =
    spelling === "exact" ? new SegmentWriter(spelling) : new SegmentWriter(spelling, new Labeller(context), refOf);
  for (const piece of shown) {
    if ("text" in piece) writer.text(piece.text, piece.marks);
    else writer.value(piece.value, piece.marks);
  }
  return spelling === "short" ? elide(writer.segments) : writer.segments;
}

export function textOf(marked: MarkedText): string {
  return marked.map(({ text }) => text).join("");
}

/** A value for a title. Bits are also given as a number. Without a context, anonymous records keep their names. */
export function brief(value: Value, context: TableGenContext | undefined, room = BRIEF): string {
  const text = readableValue(value, context, room);
  return /^0b[01]+$/.test(text) ? `${text} (${BigInt(text)})` : text;
}

/** Cut after about `room` characters. */
export function readableValue(value: Value, context: TableGenContext | undefined, room: number): string {
  const writer = new SegmentWriter("short", context && new Labeller(context));
  writer.stretch(room, () => writer.plain(value, "same"));
  return textOf(writer.segments);
}

class SegmentWriter {
  readonly segments: Segment[] = [];
  private room = Infinity;
  private isCut = false;

  /**
   * @param labeller Without it, anonymous records keep their names.
   * @param refOf Without it, records are plain text.
   */
  constructor(
    private readonly spelling: Spelling,
    private readonly labeller?: Labeller,
    private readonly refOf?: (reference: DefValue) => RecordRef,
  ) {}

  text(text: string, marks: Marks): void {
    if (marks) this.stretch(this.roomFor(marks), () => this.add(text, "changed"));
    else this.add(text, "same");
  }

  value(value: Value, marks: Marks): void {
    if (!(marks instanceof Map)) {
      return this.stretch(this.roomFor(marks), () => this.plain(value, marks ? "changed" : "same"));
    }
    if (value.kind === Kind.Bits && this.spelling !== "exact") {
      return this.bits(value, marks, "same", (parts, bitMarks) => {
        if (bitMarks instanceof Map) this.parts(parts, "same", (source) => this.value(source, bitMarks.get(0)));
        else this.stretch(this.roomFor(bitMarks), () => this.plainParts(parts, bitMarks ? "changed" : "same"));
      });
    }
    const slotOf = (index: number): number => (value.kind === Kind.Bits ? value.operands.length - 1 - index : index);
    this.parts(this.partsOf(value), "same", (operand, index) => this.value(operand, marks.get(slotOf(index))));
  }

  /** Shared parts can make the text of a value endless, so each stretch has its own room. */
  stretch(room: number, write: () => void): void {
    this.room = room;
    write();
    if (this.isCut) this.segments.push({ text: "…", role: "elided" });
    this.room = Infinity;
    this.isCut = false;
  }

  plain(value: Value, role: Segment["role"]): void {
    if (value.kind === Kind.Def && this.labeller && (this.refOf || value.data.kind === RecordKind.AnonymousDef)) {
      this.isCut ||= this.room <= 0;
      if (this.isCut) return;
      const text = this.labeller.withNumber(value.data, this.refOf ? undefined : Math.max(this.room, LEAST_ARGUMENTS));
      this.segments.push({ text, role, ...(this.refOf && { record: this.refOf(value) }) });
      this.room -= text.length;
    } else if (value.kind === Kind.Bits && this.spelling !== "exact") {
      this.bits(value, undefined, role, (parts) => this.plainParts(parts, role));
    } else this.plainParts(this.partsOf(value), role);
  }

  private bits(
    { operands }: Value,
    marks: ReadonlyMap<number, Marks> | undefined,
    role: Segment["role"],
    writeRun: (parts: Parts, marks: Marks) => void,
  ): void {
    const runs = bitRuns(operands, (index) => marks?.get(index) !== undefined);
    if (runs.length !== 1) this.add("{ ", role);
    runs.forEach(({ high, parts }, index) => {
      if (index > 0) this.add(", ", role);
      const bitMarks = marks?.get(high);
      // Marks inside a bit count from its source, which only a reference has.
      writeRun(parts, bitMarks && operands[high].kind !== Kind.BitOf ? true : bitMarks);
    });
    if (runs.length !== 1) this.add(" }", role);
  }

  private plainParts(parts: Parts, role: Segment["role"]): void {
    this.parts(parts, role, (operand) => this.plain(operand, role));
  }

  private parts(parts: Parts, role: Segment["role"], writeOperand: (operand: Value, index: number) => void): void {
    let count = 0;
    for (const part of parts) {
      if (this.isCut) return;
      if (typeof part === "string")
        this.add(toDisplay(part.slice(0, LONGEST_CHARACTER * (Math.max(0, this.room) + 1))), role);
      else writeOperand(part, count++);
    }
  }

  private add(whole: string, role: Segment["role"]): void {
    const text = whole.slice(0, Math.max(0, this.room));
    this.isCut ||= text.length < whole.length;
    const last = this.segments.at(-1);
    if (last?.role !== role || last.record) this.segments.push({ text, role });
    else this.segments[this.segments.length - 1] = { text: last.text + text, role };
    this.room -= text.length;
  }

  private partsOf(value: Value): Parts {
    return this.spelling === "exact" ? partsOf(value) : readableParts(value);
  }

  private roomFor(marks: Marks): number {
    return this.spelling !== "short" ? WHOLE : marks ? CHANGED : UNCHANGED;
  }
}

/** Keeps only the ends of each long unchanged stretch. A value with nothing marked keeps more of its beginning. */
function elide(segments: readonly Segment[]): MarkedText {
  const result: Segment[] = [];
  let run: Segment[] = [];
  const keep = segments.some(({ role }) => role === "changed") ? CONTEXT : 4 * CONTEXT;
  const flush = (): void => {
    const length = run.reduce((sum, { text }) => sum + text.length, 0);
    if (length <= 3 * keep) result.push(...run);
    else result.push(...cut(run, 0, keep), { text: "…", role: "elided" }, ...cut(run, length - CONTEXT, length));
    run = [];
  };
  for (const segment of segments) {
    if (segment.role === "changed") flush();
    (segment.role === "changed" ? result : run).push(segment);
  }
  flush();
  return result;
}

/** A name is kept whole or not at all. */
function cut(segments: readonly Segment[], from: number, to: number): Segment[] {
  let end = 0;
  return segments.flatMap((segment) => {
    const start = end;
    end += segment.text.length;
    if (end <= from || start >= to) return [];
    return segment.record
      ? [segment]
      : [{ ...segment, text: segment.text.slice(Math.max(0, from - start), to - start) }];
  });
}
