import { toDisplay } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { Lineage } from "../records/lineage.ts";
import type { TableRecord } from "../records/record.ts";
import { Kind, type Value } from "../values/value.ts";
import type { TableGenModel } from "./model.ts";

/** Reads records by the names of classes and fields, as a backend does. What is absent or of another type is nothing. */
export class Records {
  private readonly classNames = memoize(
    (lineage: Lineage) => new Set(lineage.superclasses(this.model.context.clock.now).map(({ label }) => label)),
  );

  /** In the order of creation, without those that an error cut short. */
  readonly defsOf = memoize((className: string): readonly TableRecord[] =>
    this.model.findClass(className) ? this.model.context.defs.filter((def) => this.isA(def, className)) : [],
  );

  constructor(readonly model: TableGenModel) {}

  isA(record: TableRecord, className: string): boolean {
    return this.classNames(record.lineage).has(className);
  }

  name(record: TableRecord): string {
    return this.model.nameOf(record);
  }

  value(record: TableRecord, field: string): Value | undefined {
    const slot = this.model.slotOf(record, field);
    return slot < 0 ? undefined : record.values[slot];
  }

  text(record: TableRecord, field: string): string | undefined {
    const value = this.value(record, field);
    return value?.kind === Kind.String ? toDisplay(value.data) : undefined;
  }

  /** Of an `int`, a `bit`, or `bits` that are all known. */
  number(record: TableRecord, field: string): number | undefined {
    const value = this.value(record, field);
    const isNumber = value?.kind === Kind.Int || value?.kind === Kind.Bit || value?.kind === Kind.Bits;
    return isNumber && value.data !== undefined ? Number(value.data) : undefined;
  }

  record(record: TableRecord, field: string): TableRecord | undefined {
    const value = this.value(record, field);
    return value?.kind === Kind.Def ? value.data : undefined;
  }

  /** The defs of a list. */
  list(record: TableRecord, field: string): TableRecord[] {
    return this.items(record, field).flatMap((item) => (item.kind === Kind.Def ? item.data : []));
  }

  /** The strings of a list. */
  texts(record: TableRecord, field: string): string[] {
    return this.items(record, field).flatMap((item) => (item.kind === Kind.String ? toDisplay(item.data) : []));
  }

  items(record: TableRecord, field: string): readonly Value[] {
    const value = this.value(record, field);
    return value?.kind === Kind.List ? value.operands : [];
  }
}
