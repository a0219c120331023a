import type { ByteString } from "../../context/bytes.ts";
import { nameOf } from "../print/values.ts";
import { HashIndex } from "../values/hash-index.ts";
import type { Name } from "../values/names.ts";
import { hashText } from "../values/text-hash.ts";
import { textHashOf, type StringValue } from "../values/value.ts";
import type { TableRecord } from "./record.ts";

/** The defs of a load, by name. */
export class DefTable {
  /** In the order of creation. */
  readonly all: TableRecord[] = [];
  private readonly index = new HashIndex();

  get(name: ByteString): TableRecord | undefined {
    return this.search(hashText(name), name);
  }

  named(name: StringValue): TableRecord | undefined {
    return this.search(textHashOf(name), name.data);
  }

  identified(name: Name): TableRecord | undefined {
    return (name.def ??= this.get(name.text));
  }

  /** Its name must be a string by now. */
  add(record: TableRecord): void {
    this.index.add(textHashOf(record.name as StringValue), this.all.push(record) - 1);
  }

  *keys(): Generator<ByteString> {
    for (const record of this.all) yield nameOf(record);
  }

  private search(hash: number, name: ByteString): TableRecord | undefined {
    const { index } = this;
    for (let at = index.first(hash); at >= 0; at = index.next(hash, at)) {
      const record = this.all[index.idAt(at)];
      if (record.name.data === name) return record;
    }
    return undefined;
  }
}
