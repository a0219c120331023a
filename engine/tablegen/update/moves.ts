import { lastAtOrBefore, type Position, type SourceFile } from "../../context/sources.ts";

interface Move {
  readonly start: Position;
  end: Position;
  readonly distance: number;
}

/** Where the text of reused units has gone, by its old positions. */
export class Moves {
  private readonly all: Move[] = [];
  private lastIndex = -1;

  /** @param files The file of each unit, in the old order. */
  constructor(private readonly files: readonly SourceFile[]) {}

  /**
   * Neighbours that move together make one entry, but only within a file: the rest of an including file lies between
   * an include and what it includes.
   * @param index The unit's place in the old order.
   */
  add(index: number, start: Position, end: Position, distance: number): void {
    const last = this.all.at(-1);
    const isNeighbour = index === this.lastIndex + 1 && this.files[index] === this.files[this.lastIndex];
    if (isNeighbour && last?.distance === distance && start >= last.end) last.end = end;
    else this.all.push({ start, end, distance });
    this.lastIndex = index;
  }

  /** The range of old positions that may have moved, and where each is now. Nothing if none has. */
  mapping(): { start: Position; end: Position; map: (position: Position) => Position } | undefined {
    const moves = this.all.toSorted((left, right) => left.start - right.start);
    if (moves.length === 0) return undefined;
    const startAt = (index: number): Position => moves[index].start;
    const map = (position: Position): Position => {
      const { end, distance } = moves[lastAtOrBefore(moves.length, startAt, position)];
      return position < end ? position + distance : position;
    };
    return { start: moves[0].start, end: moves[moves.length - 1].end, map };
  }
}
