import type { SourceNote } from "../../../engine/inspect/source/model.ts";
import { formatCount, plural } from "../../widgets/format.ts";

export interface Wording {
  readonly text: string;
  /** Tells it from other notes on its line. */
  readonly subject?: string;
  readonly tone?: "quiet" | "warning" | "error";
}

export function wordingOf(note: SourceNote): Wording {
  switch (note.kind) {
    case "off":
      return { text: "switched off" };
    case "remark":
      return { text: note.text, tone: "quiet" };
    case "notMade":
      return { text: `not made, because of the error at ${note.place}` };
    case "problem": {
      const tone = note.severity === "note" ? undefined : note.severity;
      return { text: `${note.severity}: ${note.text.split("\n")[0]}`, tone };
    }
    case "made": {
      const made = note.count === 0 ? "no defs" : (note.only?.name ?? plural(note.count, "def"));
      return { subject: note.keyword, text: `made ${made}` };
    }
    case "let":
      return { subject: note.target, ...fateOf(note) };
  }
}

function fateOf({ wins, loses }: { wins: number; loses: number }): Wording {
  if (wins === 0 && loses === 0) return { text: "reaches no def" };
  if (wins === 0) return { text: `never wins, loses in ${plural(loses, "def")}`, tone: "warning" };
  // Most lets in the body of a def come to this, and it is no news.
  if (wins === 1 && loses === 0) return { text: "wins in 1 def", tone: "quiet" };
  const losses = loses === 0 ? "" : `, loses in ${formatCount(loses)}`;
  return { text: `wins in ${plural(wins, "def")}${losses}` };
}
