import type { RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { SourceLocation } from "../../../inspect/location.ts";

/** One item of a `let`, and why it does not reach a record. */
export interface MissedLet {
  /** As in `let Size = 4`. */
  readonly text: string;
  readonly location: SourceLocation;
  readonly reason: string;
  /** A def beside the record that it does reach. */
  readonly neighbour?: RecordRef;
}

/** What one `let` does in one record. */
export interface LetInRecord extends MissedLet {
  readonly fate: "wins" | "loses" | "misses";
}

/** The statements that could have made a name, outermost first. */
export type NearMiss = readonly NearStatement[];

export interface NearStatement {
  readonly text: string;
  readonly location: SourceLocation;
  /** Why the name did not get past it. */
  readonly obstacle?: string;
}
