import type { ByteString } from "../../context/bytes.ts";
import { IntList } from "../../context/int-list.ts";
import { nameOf } from "../print/values.ts";
import type { Name } from "../values/names.ts";
import type { ValuePool } from "../values/value-pool.ts";
import { isCode, type StringValue } from "../values/value.ts";
import type { Lineage } from "./lineage.ts";
import { RecordKind, type TableRecord } from "./record.ts";

/** The defs that have one list of parents. */
export class DefGroup {
  readonly defs: TableRecord[] = [];
  hasAnonymous = false;
  private names = "";
  private namedCount = 0;

  /** All in one text, so that one search can rule out the whole group. */
  get allNames(): ByteString {
    if (this.namedCount < this.defs.length) this.names += this.defs.slice(this.namedCount).map(nameOf).join("");
    this.namedCount = this.defs.length;
    return this.names;
  }
}

export type DefGroups = ReadonlyMap<Lineage, DefGroup>;

/** The defs of a load, by name. */
export class DefTable {
  /** In the order of creation. */
  readonly all: TableRecord[] = [];
  /** Counted from 1, by the id of the name, or 0. Strings are uniqued, so this needs no hashing of its own. */
  private readonly numbers: IntList;
  /** Parallel to `all`. */
  private readonly nameIds: IntList;
  private readonly groups = new Map<Lineage, DefGroup>();
  private groupedCount = 0;

  /** @param earlier It will be about as large as this one. */
  constructor(
    private readonly values: ValuePool,
    earlier?: DefTable,
  ) {
    this.numbers = new IntList(earlier?.numbers.data.length);
    this.nameIds = new IntList(earlier?.nameIds.data.length);
  }

  get(name: ByteString): TableRecord | undefined {
    const string = this.values.knownString(name);
    return string && this.named(string);
  }

  named(name: StringValue): TableRecord | undefined {
    if (isCode(name)) return this.get(name.data);
    const number = name.id < this.numbers.length ? this.numbers.data[name.id] : 0;
    return number === 0 ? undefined : this.all[number - 1];
  }

  identified(name: Name): TableRecord | undefined {
    return (name.def ??= this.named(this.values.spelling(name)));
  }

  /** Its name must be a string by now. */
  add(record: TableRecord): void {
    const name = record.name as StringValue;
    this.addAs(record, (isCode(name) ? this.values.string(name.data) : name).id);
  }

  addAs(record: TableRecord, nameId: number): void {
    if (nameId >= this.numbers.length) this.numbers.extend(nameId + 1 - this.numbers.length);
    this.numbers.data[nameId] = this.all.push(record);
    this.nameIds.push(nameId);
  }

  nameIdAt(index: number): number {
    return this.nameIds.data[index];
  }

  /** Few loads ask, so the groups catch up only when one does. */
  byLineage(): DefGroups {
    for (; this.groupedCount < this.all.length; this.groupedCount++) {
      const def = this.all[this.groupedCount];
      let group = this.groups.get(def.lineage);
      if (group === undefined) this.groups.set(def.lineage, (group = new DefGroup()));
      group.defs.push(def);
      group.hasAnonymous ||= def.kind === RecordKind.AnonymousDef;
    }
    return this.groups;
  }

  *keys(): Generator<ByteString> {
    for (const record of this.all) yield nameOf(record);
  }
}
