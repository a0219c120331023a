import { lastAtOrBefore, type Position } from "../../context/sources.ts";

interface Move {
  readonly start: Position;
  end: Position;
  readonly distance: number;
}

/** Where the text of reused units has gone, by its old positions. */
export class Moves {
  private readonly all: Move[] = [];
  private lastIndex = -1;

  /** @param index The unit's place in the old order. Neighbours that move together make one entry. */
  add(index: number, start: Position, end: Position, distance: number): void {
    const last = this.all.at(-1);
    if (last?.distance === distance && index === this.lastIndex + 1 && start >= last.end) last.end = end;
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
