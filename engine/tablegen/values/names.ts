import type { ByteString } from "../../context/bytes.ts";
import type { Pool } from "../../context/pool.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import { HashIndex } from "./hash-index.ts";
import { Mark, plainNameMark } from "./marks.ts";
import { hashText } from "./text-hash.ts";
import { textHashOf, type StringValue } from "./value.ts";

/** An identifier, uniqued. A template argument has a qualified one, such as `Class:arg`. */
export interface Name {
  readonly id: number;
  readonly text: ByteString;
  readonly hash: number;
  readonly mark: number;
  /** Whether any record declares a field of this name. Most names are none, which saves searching for them. */
  isField: boolean;
  /** Likewise for template arguments, loop variables and local `defvar`s. */
  isLocal: boolean;
  /** Where a layout last found a field of this name. */
  lastSlot: number;
  /** These two are set once they have been looked up. */
  string: StringValue | undefined;
  def: TableRecord | undefined;
  /** Set when the class is declared. */
  class: TableClass | undefined;
}

export class NamePool implements Pool {
  readonly name = "Names";
  requests = 0;
  private readonly all: Name[] = [];
  private readonly index = new HashIndex();

  get size(): number {
    return this.all.length;
  }

  get(text: ByteString, mark = plainNameMark(this.size)): Name {
    this.requests++;
    const hash = hashText(text);
    return this.find(text, hash) ?? this.add(text, hash, mark);
  }

  /** The word that a scanner stands on. Makes no string for a name that is known. */
  scanned({ text, bytes, end, hash }: ScannedWord, start: number): Name {
    this.requests++;
    const { index } = this;
    for (let at = index.first(hash); at >= 0; at = index.next(hash, at)) {
      const name = this.all[index.idAt(at)];
      if (name.text.length === end - start && standsAt(name.text, bytes, start)) return name;
    }
    return this.add(text.slice(start, end), hash, plainNameMark(this.size));
  }

  find(text: ByteString, hash = hashText(text)): Name | undefined {
    const { index } = this;
    for (let at = index.first(hash); at >= 0; at = index.next(hash, at)) {
      const name = this.all[index.idAt(at)];
      if (name.text === text) return name;
    }
    return undefined;
  }

  describe(start: number, end: number): string[] {
    return this.all.slice(start, end).map(({ text }) => text);
  }

  private add(text: ByteString, hash: number, mark: number): Name {
    const name = newName(this.size, text, hash, mark);
    this.index.add(hash, name.id);
    this.all.push(name);
    return name;
  }
}

export interface ScannedWord {
  readonly text: ByteString;
  readonly bytes: Uint8Array;
  readonly end: number;
  readonly hash: number;
}

/** It stays out of the pool, so an identifier that is spelled alike is another name. */
export function anonymousName(string: StringValue): Name {
  const name = newName(-1, string.data, textHashOf(string), Mark.AnonymousName);
  name.string = string;
  return name;
}

/** For an update that gives the prototype or the `defm` another number. */
export function renameAnonymous(name: Name, string: StringValue): void {
  const renamed: { -readonly [Key in keyof Name]: Name[Key] } = name;
  renamed.text = string.data;
  renamed.hash = textHashOf(string);
  renamed.string = string;
}

function newName(id: number, text: ByteString, hash: number, mark: number): Name {
  return {
    id,
    text,
    hash,
    mark,
    isField: false,
    isLocal: false,
    lastSlot: 0,
    string: undefined,
    def: undefined,
    class: undefined,
  };
}

function standsAt(text: ByteString, bytes: Uint8Array, start: number): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) !== bytes[start + at]) return false;
  return true;
}
