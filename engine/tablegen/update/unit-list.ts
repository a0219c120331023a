import type { Position, SourceFile } from "../../context/sources.ts";
import type { Unit } from "./unit.ts";

/**
 * The units of one load or update, in order, with where each stood then. Units lie far apart in memory, so whatever
 * goes through all of them reads these columns.
 */
export class UnitList {
  readonly all: Unit[] = [];
  readonly files: SourceFile[] = [];
  readonly starts: Position[] = [];
  /** For each unit, how many defs there were after it. */
  readonly defEnds: number[] = [];

  get length(): number {
    return this.all.length;
  }

  add(unit: Unit, file: SourceFile, defEnd: number): void {
    this.all.push(unit);
    this.files.push(file);
    this.starts.push(unit.start);
    this.defEnds.push(defEnd);
  }

  defsBefore(index: number): number {
    return index === 0 ? 0 : this.defEnds[index - 1];
  }

  /** In the text of its file. */
  offsetOf(index: number): number {
    return this.starts[index] - this.files[index].base;
  }
}
