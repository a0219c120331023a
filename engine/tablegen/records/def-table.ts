import type { ByteString } from "../../context/bytes.ts";
import { nameOf } from "../print/values.ts";
import { IntTable } from "../values/int-table.ts";
import type { Name } from "../values/names.ts";
import type { ValuePool } from "../values/value-pool.ts";
import { isCode, type StringValue } from "../values/value.ts";
import type { Lineage } from "./lineage.ts";
import type { TableRecord } from "./record.ts";

export type DefGroups = ReadonlyMap<Lineage, readonly TableRecord[]>;

/** The defs of a load, by name. */
export class DefTable {
  /** In the order of creation. */
  readonly all: TableRecord[] = [];
  /** Counted from 1, by the id of the name. Strings are uniqued, so this needs no hashing of its own. */
  private readonly numbers = new IntTable();
  private readonly groups = new Map<Lineage, TableRecord[]>();
  private groupedCount = 0;

  constructor(private readonly values: ValuePool) {}

  get(name: ByteString): TableRecord | undefined {
    const string = this.values.knownString(name);
    return string && this.named(string);
  }

  named(name: StringValue): TableRecord | undefined {
    if (isCode(name)) return this.get(name.data);
    const number = this.numbers.get(name.id);
    return number === 0 ? undefined : this.all[number - 1];
  }

  identified(name: Name): TableRecord | undefined {
    return (name.def ??= this.named(this.values.spelling(name)));
  }

  /** Its name must be a string by now. */
  add(record: TableRecord): void {
    const name = record.name as StringValue;
    this.numbers.set((isCode(name) ? this.values.string(name.data) : name).id, this.all.push(record));
  }

  /** Few loads ask, so the groups catch up only when one does. */
  byLineage(): DefGroups {
    for (; this.groupedCount < this.all.length; this.groupedCount++) {
      const def = this.all[this.groupedCount];
      if (!this.groups.get(def.lineage)?.push(def)) this.groups.set(def.lineage, [def]);
    }
    return this.groups;
  }

  *keys(): Generator<ByteString> {
    for (const record of this.all) yield nameOf(record);
  }
}
