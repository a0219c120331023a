import type { ByteString } from "../../../context/bytes.ts";
import type { Pattern, Term } from "../../regex/parse.ts";

/** How a text that matches can begin. */
export interface Start {
  readonly text: ByteString;
  /** What else it takes to match: nothing, that the text ends there, or something that only a real match can tell. */
  readonly needs: "nothing" | "end" | "more";
}

const MOST_STARTS = 512;
const MOST_BYTES_OF_A_SET = 16;

/** Every text that the pattern matches begins with one of these. */
export function startsOf({ whole }: Pattern): Start[] {
  const isAnchored = whole.choices.every(([first]) => first?.kind === "assertion" && first.assertion === "text-start");
  if (!isAnchored) return [{ text: "", needs: "more" }];
  return whole.choices.flatMap((terms) => terms.slice(1).reduce(extend, [{ text: "", needs: "nothing" }]));
}

function extend(starts: Start[], term: Term): Start[] {
  const open = starts.filter(({ needs }) => needs === "nothing");
  const longer = open.length === 0 ? [] : after(open, term);
  const closed = starts.filter(({ needs }) => needs !== "nothing");
  return [...undecided(closed), ...(longer && longer.length <= MOST_STARTS ? longer : undecided(open))];
}

function after(starts: Start[], term: Term): Start[] | undefined {
  const followedBy = (byte: number): Start[] =>
    starts.map(({ text }) => ({ text: text + String.fromCharCode(byte), needs: "nothing" }));
  switch (term.kind) {
    case "byte":
      return followedBy(term.byte);
    case "set": {
      const bytes: number[] = [];
      term.members.forEach((isMember, byte) => isMember && bytes.push(byte));
      return bytes.length > MOST_BYTES_OF_A_SET ? undefined : bytes.flatMap(followedBy);
    }
    case "group":
      return term.choices.flatMap((terms) => terms.reduce(extend, starts));
    case "repeat":
      return term.min === 0 && term.max === 1 ? [...starts, ...extend(starts, term.term)] : undefined;
    case "assertion":
      return term.assertion === "text-end" ? starts.map(({ text }) => ({ text, needs: "end" })) : undefined;
    case "back-reference":
      return undefined;
  }
}

function undecided(starts: readonly Start[]): Start[] {
  return starts.map(({ text }) => ({ text, needs: "more" }));
}
