// The explanations of one field before and after, each with the text that its side read.
import { toDisplay } from "../../context/bytes.ts";
import type { Change, Diff } from "../compare/diff.ts";
import { ListedRecord } from "../compare/spelling.ts";
import { placeText } from "../report/places.ts";
import { escapeControls, shortened } from "../text.ts";
import type { CauseModel, Reason } from "./model.ts";
import type { Why } from "./why.ts";

const LINES_AROUND = 1;
const LINE_LENGTH = 400;
const COLUMN_WIDTH = 68;

export interface QuotedReason extends Reason {
  readonly place: string;
  readonly source: readonly { readonly line: number; readonly text: string; readonly isEdited: boolean }[];
}

export interface SideExplanation {
  /** None if the side lacks the field. */
  readonly value: string | undefined;
  readonly reasons: readonly QuotedReason[];
}

export function explainBothSides(
  diff: Diff,
  why: Why,
  model: CauseModel,
  change: Change,
  field: string,
): SideExplanation[] {
  const blame = why.blames.get(change)?.[change.fields.findIndex(({ name }) => name === field)];
  return [change.old, change.current].map((index, side) => {
    const database = why.databases[side];
    const own = model.explain(database, new ListedRecord(diff.sides[side].snapshot, index), field);
    const reasons = [...(own?.reasons ?? [])];
    for (const cause of blame?.causes ?? []) {
      const isQuoted = ({ file, line }: Reason): boolean =>
        file === cause.file && Math.abs(line - cause.line) <= LINES_AROUND;
      if (cause.side === (side ? "new" : "old") && !reasons.some(isQuoted))
        reasons.push({ role: "edited", text: cause.text, note: "", file: cause.file, line: cause.line });
    }
    const quote = (reason: Reason): QuotedReason => {
      const file = database.context.sources.files.find(({ path }) => path === reason.file);
      const edited = why.edits.flatMap(({ stretches }) =>
        stretches[side]?.file === file ? (stretches[side] ?? []) : [],
      );
      const source = Array.from({ length: 2 * LINES_AROUND + 1 }, (_, at) => reason.line - LINES_AROUND + at)
        .filter((line) => line >= 1 && line <= (file?.lineCount ?? 0))
        .map((line) => ({
          line,
          text: shortened(toDisplay(file?.lineText(line) ?? ""), LINE_LENGTH),
          isEdited: edited.some((stretch) => line >= stretch.line && line < stretch.line + stretch.count),
        }))
        .filter(({ text }) => text.trim() !== "");
      return { ...reason, place: placeText(database, reason), source };
    };
    return { value: own?.value, reasons: reasons.map(quote) };
  });
}

/** In two columns. */
export function bothSidesText(sides: readonly SideExplanation[]): string[] {
  const [left, right] = sides.map(({ value, reasons }, side) =>
    [
      `${side ? "New" : "Old"}: ${value ?? "(no such field)"}`,
      ...reasons.flatMap(({ role, text, note, place, source }) => [
        "",
        `${role}: ${text}`,
        `  ${[place, note].filter(Boolean).join(", ")}`,
        ...source.map(
          ({ line, text, isEdited }) => `${isEdited ? "-+"[side] : " "}${String(line).padStart(5)}  ${text}`,
        ),
      ]),
    ].flatMap((line) => wrapped(escapeControls(line.replaceAll("\t", "  ")))),
  );
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    `${(left.at(row) ?? "").padEnd(COLUMN_WIDTH)} | ${right.at(row) ?? ""}`.trimEnd(),
  );
}

function wrapped(line: string): string[] {
  if (line.length <= COLUMN_WIDTH) return [line];
  const indent = " ".repeat(8);
  const blank = line.lastIndexOf(" ", COLUMN_WIDTH);
  const end = blank > COLUMN_WIDTH / 2 ? blank : COLUMN_WIDTH;
  return [line.slice(0, end), ...wrapped(indent + line.slice(end).trimStart())];
}
