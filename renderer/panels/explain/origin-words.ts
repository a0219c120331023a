import type { CSSProperties } from "react";
import type { Origin, OriginEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";

const TINTS = 6;

/** The word that starts the entry's statement. */
export function keywordOf({ kind }: OriginEntry): string {
  return kind === "else" ? "else of if" : kind === "instance" ? "" : kind;
}

/** A piece of the name has the colour of its place among the pieces. A name of one piece needs none. */
export function tintOf({ namePieces }: Origin, piece: number): CSSProperties | undefined {
  return namePieces.length > 1 ? { background: `var(--tint-${piece % TINTS})` } : undefined;
}
