import { memoize } from "../../../context/memoize.ts";
import { Layout, type FieldDeclaration } from "../../records/layout.ts";
import { RecordKind, TableClass, type TableRecord } from "../../records/record.ts";
import { areDeclaredAlike } from "../../update/identities.ts";

/**
 * Puts, in the place of records that both sides have under one name, copies without the fields that are equal. One
 * edit of `Instruction` changes one field of two hundred in thousands of records.
 */
export function trimEqualFields<R extends TableRecord>(
  before: readonly R[],
  after: readonly R[],
  whole: ReadonlySet<TableRecord> = new Set(),
): [R[], R[]] {
  const sharedEnds = memoize((old: Layout) => memoize((current: Layout) => alikeAtEnds(old, current)));
  const layouts = new Map<string, Layout>();
  const trimmed = (record: R, slots: readonly number[]): R => {
    const fields = slots.map((slot) => record.layout.field(slot));
    const key = fields.map(keyOf).join();
    const copy = (record instanceof TableClass ? record.snapshot() : record.copy()) as R;
    layouts.set(key, (copy.layout = layouts.get(key) ?? new Layout(fields, fields.length)));
    copy.values = slots.map((slot) => record.values[slot]);
    return copy;
  };
  const [old, current] = [[...before], [...after]];
  const indexes = new Map(before.map((record, index) => [record.name, index]));
  after.forEach((record, index) => {
    const oldIndex = indexes.get(record.name);
    if (
      oldIndex === undefined ||
      record.kind === RecordKind.AnonymousDef ||
      whole.has(record) ||
      whole.has(before[oldIndex])
    )
      return;
    const earlier = before[oldIndex];
    const [head, tail] = sharedEnds(earlier.layout)(record.layout);
    old[oldIndex] = trimmed(earlier, differingSlots(earlier, record, head, tail));
    current[index] = trimmed(record, differingSlots(record, earlier, head, tail));
  });
  return [old, current];
}

/** How many fields two layouts begin with alike, and how many of the rest they end with. */
function alikeAtEnds(left: Layout, right: Layout): [number, number] {
  const most = Math.min(left.size, right.size);
  let [head, tail] = [0, 0];
  while (head < most && areDeclaredAlike(left.field(head), right.field(head))) head++;
  while (head + tail < most && areDeclaredAlike(left.field(left.size - 1 - tail), right.field(right.size - 1 - tail)))
    tail++;
  return [head, tail];
}

function differingSlots(
  { values }: TableRecord,
  { values: others }: TableRecord,
  head: number,
  tail: number,
): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < values.length; slot++) {
    const other = slot < head ? slot : slot >= values.length - tail ? slot + others.length - values.length : -1;
    if (other < 0 || values[slot] !== others[other]) slots.push(slot);
  }
  return slots;
}

function keyOf({ name, type, mayStayOpen }: FieldDeclaration): string {
  return `${name.id} ${type.id} ${mayStayOpen}`;
}
