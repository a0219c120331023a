import { HashIndex } from "./hash-index.ts";
import { sameItems } from "./operand-lists.ts";
import type { Type } from "./types.ts";
import type { Kind, Value } from "./value.ts";

/**
 * Finds values by their parts. A lookup in a large hash table waits for memory, so many values stay out of it: the
 * first value to be built around a newer operand than any other hangs on that operand, which has just been read.
 */
export class CompositeIndex {
  private readonly hashed = new HashIndex();
  /** Where the value that `find` last missed belongs: on this operand, or else under this hash. */
  private freeOperand: Value | undefined = undefined;
  private missedHash = 0;

  /**
   * @param all The pool's own values, to which the numbers in the table refer.
   * @param base That of a finished pool, whose values must not be changed.
   */
  constructor(
    private readonly all: readonly Value[],
    private readonly base: CompositeIndex | undefined,
  ) {}

  find(kind: Kind, tag: number, type: Type, operands: readonly Value[]): Value | undefined {
    if (this.base !== undefined)
      return this.base.find(kind, tag, type, operands) ?? this.findHashed(kind, tag, type, operands);
    if (operands.length > 0) {
      const newest = newestOf(operands);
      const { firstUser } = newest;
      if (firstUser === undefined) return void (this.freeOperand = newest);
      if (consistsOf(firstUser, kind, tag, type, operands)) return firstUser;
    }
    return this.findHashed(kind, tag, type, operands);
  }

  /** The value that `find` has just missed, which is now the last in `all`. */
  add(value: Value): void {
    if (this.freeOperand === undefined) this.hashed.add(this.missedHash, this.all.length - 1);
    else this.freeOperand.firstUser = value;
  }

  private findHashed(kind: Kind, tag: number, type: Type, operands: readonly Value[]): Value | undefined {
    const { hashed } = this;
    const hash = hashOf(kind, tag, type, operands);
    for (let at = hashed.first(hash); at >= 0; at = hashed.next(hash, at)) {
      const value = this.all[hashed.idAt(at)];
      if (consistsOf(value, kind, tag, type, operands)) return value;
    }
    this.freeOperand = undefined;
    this.missedHash = hash;
    return undefined;
  }
}

function newestOf(operands: readonly Value[]): Value {
  let newest = operands[0];
  for (let index = 1; index < operands.length; index++) if (operands[index].id > newest.id) newest = operands[index];
  return newest;
}

function consistsOf(value: Value, kind: Kind, tag: number, type: Type, operands: readonly Value[]): boolean {
  return value.tag === tag && value.kind === kind && value.type === type && sameItems(value.operands, operands);
}

function hashOf(kind: Kind, tag: number, type: Type, operands: readonly Value[]): number {
  let hash = Math.imul((tag << 4) | kind, 0x2c1b3c6d) ^ type.id;
  for (let index = 0; index < operands.length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39) ^ operands[index].id;
  }
  // 30 bits, so that passing it around allocates nothing.
  return (hash ^ (hash >>> 14)) & 0x3fffffff;
}
