import { IntList } from "../../context/int-list.ts";
import type { FieldDeclaration } from "../records/layout.ts";
import type { Lineage } from "../records/lineage.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import { sameItems } from "../values/operand-lists.ts";

/** Hands out versions, and decides when a record that is made again can stand for the one before. */
export class Identities {
  /** By version, the ancestry of the record that it was given to. */
  private readonly ancestries = new IntList();
  private readonly numbers = new Map<string, number>();
  private readonly ofLineages = new Map<Lineage, number>();

  constructor() {
    this.newVersion();
  }

  newVersion(ancestry = 0): number {
    this.ancestries.push(ancestry);
    return this.ancestries.length - 1;
  }

  /** The same number for the same text, and never 0. */
  numberFor(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) this.numbers.set(text, (number = this.numbers.size + 1));
    return number;
  }

  /** Call it whenever a class's parents may have changed. */
  noteAncestry(record: TableClass): void {
    this.ofLineages.clear();
    record.ancestry = this.numberFor(`${record.label}:${this.ancestryOf(record.lineage)}`);
  }

  /** The same for the same parents with the same superclasses, which is all that a reference tells of a record. */
  ancestryOf(lineage: Lineage): number {
    const { parents } = lineage;
    if (parents.length === 1) return parents[0].ancestry;
    let ancestry = this.ofLineages.get(lineage);
    if (ancestry === undefined)
      this.ofLineages.set(lineage, (ancestry = this.numberFor(parents.map((parent) => parent.ancestry).join())));
    return ancestry;
  }

  /** Whether references with this version stay good for the record. */
  fits(version: number, record: TableRecord): boolean {
    return version > 0 && this.ancestries.data[version] === this.ancestryOf(record.lineage);
  }

  restart(): void {
    this.ofLineages.clear();
  }
}

/** Whether the two print the same fields, wherever those are declared. */
export function haveEqualFields(left: TableRecord, right: TableRecord): boolean {
  if (!sameItems(left.values, right.values)) return false;
  if (left.layout === right.layout) return true;
  for (let slot = 0; slot < left.values.length; slot++)
    if (!areDeclaredAlike(left.layout.field(slot), right.layout.field(slot))) return false;
  return true;
}

export function areDeclaredAlike(left: FieldDeclaration, right: FieldDeclaration): boolean {
  return left.name === right.name && left.type === right.type && left.mayStayOpen === right.mayStayOpen;
}
