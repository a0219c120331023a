import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Pool } from "../../context/pool.ts";

/** Gives each text a small number. */
export class NameTable implements Pool {
  readonly names: ByteString[] = [];
  requests = 0;
  private readonly indexes = new Map<ByteString, number>();

  /** `fixed` are the names that LLVM enters in every context. */
  constructor(
    readonly name: string,
    private readonly spell: (name: ByteString) => ByteString,
    fixed: readonly ByteString[] = [],
  ) {
    for (const name of fixed) this.intern(name);
  }

  get size(): number {
    return this.names.length;
  }

  intern(name: ByteString): number {
    this.requests++;
    let index = this.indexes.get(name);
    if (index === undefined) this.indexes.set(name, (index = this.names.push(name) - 1));
    return index;
  }

  describe(start: number, end: number): string[] {
    return this.names.slice(start, end).map((name) => toDisplay(this.spell(name)));
  }
}
