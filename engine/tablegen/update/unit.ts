import type { ByteString } from "../../context/bytes.ts";
import type { Position, Span } from "../../context/sources.ts";
import type { Variable } from "../records/namespace.ts";
import type { Token } from "../syntax/tokens.ts";
import type { Name } from "../values/names.ts";

export interface Point {
  readonly position: Position;
}

/** In `Numbering.sources`, for a def with a name of its own. */
export const NAMED = -1;

/** The anonymous numbers of a unit, counted from its first, so that they can be given anew. */
export interface Numbering {
  /** For each of its defs: one of its own numbers, `NAMED`, or below that an index in `borrowed`. */
  readonly sources: number[];
  /** The names that it gave to prototypes and `defm`s, with their numbers. */
  readonly names: Name[];
  readonly numbers: number[];
  /** The names of prototypes in earlier multiclasses, of which it made the first copy. */
  readonly borrowed: Name[];
}

const NOTHING: readonly never[] = [];

/**
 * A statement outside any multiclass, loop and defset, or the head of such a `let`, with all that it read and made.
 * An update does again what a unit did, without reading its text, if nothing that it read has changed.
 */
export class Unit {
  /** False after an error, and for whatever else is too rare to be worth following. */
  isReusable = true;
  /** Whether only comments lie between the unit before and this one, and neither changes the surroundings. */
  followsDirectly = false;
  /** Whether one of its anonymous numbers got into a value or a name. */
  isPinned = false;
  /** What it read that has no cell, by a key that keeps repeats out. */
  conditions: Map<unknown, () => boolean> | undefined = undefined;
  /** What it did to the names of the load, in order. */
  effects: (() => void)[] | undefined = undefined;
  numbering: Numbering | undefined = undefined;
  /** The last load or update that had it. */
  lastGeneration = 0;
  /** Of its text. 0 for one that failed, or whose text lies in several files. */
  length = 0;
  /** See `Parser.linkedLets`. */
  linkedBefore = 0;
  linkedAfter = 0;

  firstRead = 0;
  readCount = 0;
  firstWrite = 0;
  writeCount = 0;
  firstTick = 0;
  firstMoment = 0;
  tickCount = 0;
  firstNumber = 0;
  numberCount = 0;
  firstLet = 0;
  letCount = 0;
  rounds = 0;

  // An update reads what is above of every unit, and the rest of few.
  firstEntry = 0;
  entryCount = 0;
  firstSymbol = 0;
  symbolCount = 0;
  /** The load or update that evaluated it. */
  firstGeneration = 0;
  lastToken: Token | undefined = undefined;
  /** The tokens that would have made it a longer statement, had one followed. */
  continuations: readonly Token[] = NOTHING;
  /** The anonymous names that got into its values and names, as they were then. */
  leaked: Set<ByteString> | undefined = undefined;
  /** The variables that it added to the block of a `let`. */
  locals: readonly Variable[] = NOTHING;
  /** All that holds a place in its text. */
  spans: readonly Span[] = NOTHING;
  points: readonly Point[] = NOTHING;

  /** @param surroundings The last unit to open a `let` around it, or to add a variable to such a block. */
  constructor(
    public start: Position,
    readonly surroundings: Unit | undefined,
  ) {}

  moveBy(distance: number): void {
    this.start += distance;
    for (const span of this.spans as { start: Position; end: Position }[]) {
      span.start += distance;
      span.end += distance;
    }
    for (const point of this.points as { position: Position }[]) point.position += distance;
  }
}
