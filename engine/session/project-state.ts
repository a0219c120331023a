// What a window asks of all the roots in a folder, and what it is told.
import type { RootFailure } from "../project/root-task.ts";
import type { FileLine, View } from "../host/view.ts";

export type { SweepProgress } from "../project/sweep.ts";

export const PROJECT_QUESTIONS = ["query", "usedBy", "heirs", "lets", "changes"] as const;

export interface ProjectAsked {
  readonly question: (typeof PROJECT_QUESTIONS)[number];
  /** The query, the record's name or the revision. */
  readonly text: string;
  /** Of a query, with commas between. */
  readonly columns?: string;
  readonly hideAnonymous?: boolean;
  readonly hideForeign?: boolean;
}

export interface ProjectAnswer {
  /** Of the cells. */
  readonly headings: readonly string[];
  readonly rows: readonly AnswerRow[];
  /** Whether there are more rows than these. */
  readonly isCut: boolean;
  /** Those that answered. In a comparison, those that changed. */
  readonly roots: readonly { readonly path: string; readonly note?: string }[];
  readonly failures: readonly RootFailure[];
  /** In a comparison, how many roots are in neither list. */
  readonly quiet?: { readonly unchanged: number; readonly unreached: number };
}

export interface AnswerRow {
  readonly name: string;
  readonly cells: readonly string[];
  readonly place?: FileLine;
  /** Indexes in the answer's roots. */
  readonly roots: readonly number[];
  /** Where to go in one of those roots. Nothing for what was removed. */
  readonly view?: View;
  /** An anonymous record's name holds only in the first of them. */
  readonly isNumbered: boolean;
  /** What changed, line by line. */
  readonly details?: readonly string[];
}
