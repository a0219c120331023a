import type { ByteString } from "../../context/bytes.ts";
import type { Pool } from "../../context/pool.ts";
import type { TableRecord } from "../records/record.ts";
import { HashIndex } from "./hash-index.ts";
import { Mark, plainNameMark } from "./marks.ts";
import { hashText } from "./text-hash.ts";

/** An identifier, uniqued. A template argument has a qualified one, such as `Class:arg`. */
export interface Name {
  readonly id: number;
  readonly text: ByteString;
  readonly mark: number;
  /** Whether any record declares a field of this name. Most names are none, which saves searching for them. */
  isField: boolean;
  /** Where a layout last found a field of this name. */
  lastSlot: number;
  /** The def of this name, once it has been looked up. */
  def: TableRecord | undefined;
}

export class NamePool implements Pool {
  readonly name = "Names";
  requests = 0;
  private readonly all: Name[] = [];
  private readonly index = new HashIndex();

  get size(): number {
    return this.all.length;
  }

  get(text: ByteString, mark?: number): Name {
    return this.inSource(text, 0, text.length, mark);
  }

  /** Makes no string for a name that is known. */
  inSource(source: ByteString, start: number, end: number, mark?: number): Name {
    this.requests++;
    const hash = hashText(source, start, end);
    let name = this.search(hash, source, start, end);
    if (name === undefined) {
      name = newName(this.size, source.slice(start, end), mark ?? plainNameMark(this.size));
      this.index.add(hash, name.id);
      this.all.push(name);
    }
    return name;
  }

  find(text: ByteString): Name | undefined {
    return this.search(hashText(text), text, 0, text.length);
  }

  describe(start: number, end: number): string[] {
    return this.all.slice(start, end).map(({ text }) => text);
  }

  private search(hash: number, source: ByteString, start: number, end: number): Name | undefined {
    const { index } = this;
    for (let at = index.first(hash); at >= 0; at = index.next(hash, at)) {
      const name = this.all[index.idAt(at)];
      if (name.text.length === end - start && standsAt(name.text, source, start)) return name;
    }
    return undefined;
  }
}

/** It stays out of the pool, so an identifier that is spelled alike is another name. */
export function anonymousName(text: ByteString): Name {
  return newName(-1, text, Mark.AnonymousName);
}

function newName(id: number, text: ByteString, mark: number): Name {
  return { id, text, mark, isField: false, lastSlot: 0, def: undefined };
}

function standsAt(text: ByteString, source: ByteString, start: number): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) !== source.charCodeAt(start + at)) return false;
  return true;
}
