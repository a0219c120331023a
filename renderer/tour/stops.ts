import { START, type Place } from "../state/place.ts";

export interface Stop {
  readonly title: string;
  /** What stands between backticks is code. */
  readonly text: string;
  /** The name of the pane to point at. */
  readonly pane: "Lists" | "Record" | "Explanation";
  readonly place: Partial<Place>;
}

/** Each stop sets the whole place, so it holds wherever the user has wandered. */
const CLEAR: Partial<Place> = {
  ...START,
  query: "is:Instruction",
  subject: undefined,
  field: undefined,
  bits: undefined,
  source: undefined,
  showsOrigin: undefined,
  isFieldKept: undefined,
};

function at(name: string, rest?: Partial<Place>): Partial<Place> {
  return { ...CLEAR, subject: { kind: "def", name }, ...rest };
}

/** Through the example CPU. */
export const STOPS: readonly Stop[] = [
  {
    title: "Find records",
    text: "The table lists the defs of Finch, an invented CPU. Its filter takes names and conditions: here, the instructions that read memory.",
    pane: "Lists",
    place: { ...CLEAR, query: "is:Instruction mayLoad=1" },
  },
  {
    title: "What made it?",
    text: "No file contains the name `SUB32ri_S`. Three statements each gave a piece of it. Click a line to see its source.",
    pane: "Explanation",
    place: at("SUB32ri_S", { showsOrigin: true }),
  },
  {
    title: "Who wins?",
    text: "Select a field to see who wrote it. Three lets set the `Predicates` of `DIV16rr`, and each that lost says why.",
    pane: "Explanation",
    place: at("DIV16rr", { field: "Predicates" }),
  },
  {
    title: "Who set these bits?",
    text: "An encoding is drawn as its slices. Click one to see the let that wrote it.",
    pane: "Record",
    place: at("WORD_STORE", { field: "Inst" }),
  },
  {
    title: "Why not?",
    text: "There is no `PseudoSUB32rr_WIDE_TIED`, and this is the `if` that kept it out. Ask of any name by typing it with a `?` into Go to Anything.",
    pane: "Record",
    place: at("PseudoSUB32rr_WIDE_TIED"),
  },
  {
    title: "Does this let do anything?",
    text: "The Lets tab counts the defs in which each let wins and loses. One here never wins. Help > Manual has the rest.",
    pane: "Lists",
    place: { ...CLEAR, listTab: "lets" },
  },
];
