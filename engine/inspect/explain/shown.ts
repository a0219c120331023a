import { toDisplay } from "../../context/bytes.ts";
import { partsOf } from "../../tablegen/print/values.ts";
import type { TableRecord } from "../../tablegen/records/record.ts";
import { Kind, type Value } from "../../tablegen/values/value.ts";
import type { RecordRef } from "../browse/record-ref.ts";
import type { MarkedText, Segment } from "./answers.ts";

/** The parts of a value to highlight: all of it, or parts of the operands with those indexes. */
export type Marks = true | ReadonlyMap<number, Marks> | undefined;

/** One side of a step: a value, or source text in pieces. */
export type Shown = readonly (
  { readonly value: Value; readonly marks: Marks } | { readonly text: string; readonly marks: true | undefined }
)[];

export function marksAt(path: readonly number[], inner: Marks = true): Marks {
  return path.reduceRight<Marks>((marks, index) => new Map([[index, marks]]), inner);
}

/** The smallest parts in which two values differ. */
export function differences(before: Value | undefined, after: Value, budget = { nodes: 10_000 }): Marks {
  if (before?.id === after.id) return undefined;
  const isAlike =
    before?.kind === after.kind && before.tag === after.tag && before.operands.length === after.operands.length;
  if (!isAlike || after.operands.length === 0 || --budget.nodes < 0) return true;
  return new Map(after.operands.map((operand, index) => [index, differences(before.operands[index], operand, budget)]));
}

/** How much is kept of an unchanged stretch at each end, of a changed one, and of anything. */
const CONTEXT = 70;
const CHANGED = 1_500;
const WHOLE = 1 << 22;

export function render(shown: Shown, whole: boolean, refOf: (record: TableRecord) => RecordRef): MarkedText {
  const writer = new SegmentWriter(whole, refOf);
  for (const piece of shown) {
    if ("text" in piece) writer.add({ text: piece.text, role: piece.marks ? "changed" : "same" });
    else writer.value(piece.value, piece.marks);
  }
  return whole ? writer.segments : elide(writer.segments);
}

class SegmentWriter {
  readonly segments: Segment[] = [];
  private room = Infinity;

  constructor(
    private readonly whole: boolean,
    private readonly refOf: (record: TableRecord) => RecordRef,
  ) {}

  add(segment: Segment): void {
    const last = this.segments.at(-1);
    if (last?.role !== segment.role || last.record || segment.record) this.segments.push(segment);
    else this.segments[this.segments.length - 1] = { text: last.text + segment.text, role: last.role };
    this.room -= segment.text.length;
  }

  value(value: Value, marks: Marks): void {
    if (marks instanceof Map)
      return this.parts(value, "same", (operand, index) => this.value(operand, marks.get(index)));
    // Shared parts can make the text of a value endless, so each stretch has its own room.
    this.room = this.whole ? WHOLE : marks ? CHANGED : 4 * CHANGED;
    this.plain(value, marks ? "changed" : "same");
    if (this.room < 0) this.segments.push({ text: "…", role: "elided" });
    this.room = Infinity;
  }

  private plain(value: Value, role: Segment["role"]): void {
    if (value.kind !== Kind.Def || this.whole) return this.parts(value, role, (operand) => this.plain(operand, role));
    const record = this.refOf(value.data);
    this.add({ text: record.name, role, record });
  }

  private parts(value: Value, role: Segment["role"], writeOperand: (operand: Value, index: number) => void): void {
    let count = 0;
    for (const part of partsOf(value)) {
      if (this.room < 0) return;
      if (typeof part === "string") this.add({ text: toDisplay(part.slice(0, this.room + 1)), role });
      else writeOperand(part, value.kind === Kind.Bits ? value.operands.length - ++count : count++);
    }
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
