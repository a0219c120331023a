import type { ByteString } from "../../context/bytes.ts";
import type { Pool } from "../../context/pool.ts";
import { Mark, plainNameMark } from "./marks.ts";

/** An identifier, uniqued. A template argument has a qualified one, such as `Class:arg`. */
export interface Name {
  readonly id: number;
  readonly text: ByteString;
  readonly mark: number;
  /** Whether any record declares a field of this name. Most names are none, which saves searching for them. */
  isField: boolean;
}

export class NamePool implements Pool {
  readonly name = "Names";
  requests = 0;
  private readonly byText = new Map<ByteString, Name>();
  private nextId = 0;

  get size(): number {
    return this.byText.size;
  }

  get(text: ByteString, mark?: number): Name {
    this.requests++;
    let name = this.byText.get(text);
    if (name === undefined) {
      name = this.create(text, mark ?? plainNameMark(this.nextId));
      this.byText.set(text, name);
    }
    return name;
  }

  find(text: ByteString): Name | undefined {
    return this.byText.get(text);
  }

  /** Stays out of the table, so that an identifier spelled alike is another name. */
  anonymous(number: number): Name {
    return this.create(`anonymous_${number}`, Mark.AnonymousName);
  }

  describe(start: number, end: number): string[] {
    return [...this.byText.keys()].slice(start, end);
  }

  private create(text: ByteString, mark: number): Name {
    return { id: this.nextId++, text, mark, isField: false };
  }
}
