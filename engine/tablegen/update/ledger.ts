import { IntList } from "../../context/int-list.ts";
import type { NameKind } from "../records/namespace.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";

/** One thing that a statement can read or make. It holds a version, which is 0 while there is no such thing. */
export type Cell = number;

/** For a record that nothing can find again after it is made anew, so that its fields need no version. */
export const NO_CELL: Cell = 0;
/** The parents that classes have gained after they were first declared. */
export const LATE_PARENTS: Cell = 1;

/** The cells of a def's name, or of a `Class<args>` value. */
export const enum ValueCell {
  /** Its version stays while references to the record stay good. */
  Record,
  Fields,
  /** Whether any statement has formed this `Class<args>` yet. */
  Formed,
  /** Where the first one to do so has it from. */
  Place,
}

const CELLS_IN_GROUP = 4;

/**
 * The version of every cell at this point of a load, and the logs of which versions were read and written. A unit that
 * would read the same versions again would do the same again. Absence is a version like any other.
 */
export class Ledger {
  /** Pairs of a cell and a version. */
  reads = new IntList();
  writes = new IntList();
  private readonly versions = new IntList();
  private earlierVersions: Int32Array = new Int32Array(0);
  /** By cell, the last unit to touch it. What a unit has read or made once needs no second entry. */
  private readonly visitors = new IntList();
  private visitor = 0;
  private readonly nameGroups = new IntList();
  private readonly valueGroups = new IntList();

  constructor() {
    this.newGroup();
  }

  cellOfName(name: Name, which: NameKind): Cell {
    return this.groupOf(this.nameGroups, name.id) + which;
  }

  cellOfValue(value: Pick<Value, "id">, which: ValueCell): Cell {
    return this.groupOf(this.valueGroups, value.id) + which;
  }

  beginUnit(): void {
    this.visitor++;
  }

  read(cell: Cell): number {
    const version = this.versions.data[cell];
    if (this.visitors.data[cell] !== this.visitor) this.log(this.reads, cell, version);
    return version;
  }

  write(cell: Cell, version: number): void {
    this.versions.data[cell] = version;
    this.log(this.writes, cell, version);
  }

  /** As the cell stands, which is no read. */
  versionOf(cell: Cell): number {
    return this.versions.data[cell];
  }

  /** As the load before this update left it. */
  earlierVersionOf(cell: Cell): number {
    return cell < this.earlierVersions.length ? this.earlierVersions[cell] : 0;
  }

  stillHold(first: number, count: number): boolean {
    const reads = this.reads.data;
    const versions = this.versions.data;
    for (let at = first; at < first + count; at += 2) if (versions[reads[at]] !== reads[at + 1]) return false;
    return true;
  }

  writeAgain(first: number, count: number): void {
    const writes = this.writes.data;
    const versions = this.versions.data;
    for (let at = first; at < first + count; at += 2) versions[writes[at]] = writes[at + 1];
  }

  restart(): void {
    const { versions, earlierVersions: spare } = this;
    this.earlierVersions = versions.data;
    versions.data = spare.length === versions.data.length ? spare.fill(0) : new Int32Array(versions.data.length);
  }

  private log(list: IntList, cell: Cell, version: number): void {
    this.visitors.data[cell] = this.visitor;
    list.push(cell);
    list.push(version);
  }

  private groupOf(groups: IntList, id: number): Cell {
    if (id >= groups.length) groups.extend(id + 1 - groups.length);
    return (groups.data[id] ||= this.newGroup());
  }

  private newGroup(): Cell {
    this.visitors.extend(CELLS_IN_GROUP);
    return this.versions.extend(CELLS_IN_GROUP);
  }
}
