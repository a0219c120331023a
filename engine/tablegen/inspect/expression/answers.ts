import type { SourceLocation } from "../../../inspect/location.ts";

// What the questions about evaluated expressions answer. All of it is plain data.

/** A stretch of an expression's text, or a value that stands after one. */
export interface Run {
  readonly text: string;
  readonly role: "text" | "untaken" | "value";
  /** For a value that is cut: more of it. */
  readonly longer?: string;
  /** For a name, or an operator with rounds: the key that opens it. */
  readonly opens?: string;
}

export interface ExpressionLine {
  readonly runs: readonly Run[];
  /** What the open names of this line stand for. */
  readonly opened: readonly EvaluatedExpression[];
}

/** An expression as its author wrote it, with the values that it took for one record. */
export interface EvaluatedExpression {
  readonly key: string;
  /** What it gives a value to: `size`, `Inst{7-4}`, or a round. Empty for a condition. */
  readonly name: string;
  /** Whose that is, as in "argument of LongOp". */
  readonly owner: string;
  readonly location: SourceLocation;
  readonly lines: readonly ExpressionLine[];
  /** On those after it that are not listed. */
  readonly remark?: string;
}

/** A stretch of a printed value. */
export interface ValuePiece {
  readonly text: string;
  /** For an operand, an item, a piece of a string or a bit: how `--part` names it. */
  readonly part?: string;
}

/** A name through which a value came. */
export interface Waypoint {
  readonly name: string;
  readonly owner: string;
  /** Where it was passed, defined or written. */
  readonly location: SourceLocation;
}

export interface PartCondition {
  readonly expression: EvaluatedExpression;
  /** `is true`, `is false` or, for the key of a `!switch`, its value. */
  readonly verdict: string;
  /** The name that the condition has its value from, in the end. */
  readonly cause?: Waypoint;
  /** One of a run of branches that were passed over on the way, which a reader can skip. */
  readonly isPassedOver: boolean;
}

/** Why one part of a value is there. */
export interface PartCause {
  /** As `--part` names it. */
  readonly part: string;
  readonly text: string;
  /** The text that supplied it. */
  readonly supplier: EvaluatedExpression;
  /** From the field to the supplier. A name is handed on if the next one is the same. */
  readonly through: readonly (Waypoint & { readonly isHandedOn: boolean })[];
  /** That let it through, outermost first. */
  readonly conditions: readonly PartCondition[];
  /** The way is too long to follow to its end, so the supplier has the part from elsewhere. */
  readonly isCut: boolean;
}

export interface EvaluatedField {
  /** The value, if it has parts to ask about. */
  readonly pieces: readonly ValuePiece[];
  /** The winning writes, without those that are plain literals. */
  readonly expressions: readonly EvaluatedExpression[];
  /** For the part that was asked about: one for each of its suppliers. */
  readonly causes: readonly PartCause[];
}

export interface SourceValues {
  /** In the order of their ends. */
  readonly values: readonly { readonly location: SourceLocation; readonly text: string; readonly longer?: string }[];
  readonly untaken: readonly SourceLocation[];
}
