// The changes of a diff under the edits that made them.
import { toDisplay } from "../../context/bytes.ts";
import { CLASSES_FIELD } from "../compare/sides.ts";
import type { ChangeOutline } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import { counted } from "../report/layout.ts";
import { placeText } from "../report/places.ts";
import type { Cause } from "./blame.ts";
import type { Edit, Stretch } from "./edits.ts";
import type { Verdict } from "./proof.ts";
import type { Why } from "./why.ts";

const FIELDS_NAMED = 4;
const asItIs = (text: string): string => text;

/** In place of the shortest name that tells a file from the others of its load. */
export type FileNamer = (path: string) => string;

export interface Group {
  /** None for the changes that were tied to no edit. */
  readonly edit: Edit | undefined;
  /** Each with only the fields that this edit changed. */
  readonly changes: Change[];
  /** The untouched statements that hold other records than they did. */
  readonly notes: Cause[];
}

export interface Grouping {
  /** In the order of the files, and last what no edit explains. */
  readonly groups: readonly Group[];
  /** The edits that no change is tied to. */
  readonly others: readonly { readonly edit: Edit; readonly verdict: Verdict }[];
}

export function groupByCause({ changes }: Diff, { edits, blames, verdicts }: Why): Grouping {
  const groups = new Map<Edit | undefined, Group>();
  for (const edit of [...edits, undefined]) groups.set(edit, { edit, changes: [], notes: [] });
  for (const change of changes) {
    const own = blames.get(change) ?? [];
    for (const edit of new Set(
      own.flatMap<Edit | undefined>((each) => (each.edits.length > 0 ? each.edits : [undefined])),
    )) {
      const group = groups.get(edit) as Group;
      const isOurs = own.map((each) => (edit ? each.edits.includes(edit) : each.edits.length === 0));
      group.changes.push({ ...change, fields: change.fields.filter((_, at) => isOurs[at]) });
      for (const cause of own.flatMap((each, at) => (isOurs[at] ? each.causes : []))) {
        const isKnown = ({ text, note, line }: Cause): boolean =>
          text === cause.text && note === cause.note && line === cause.line;
        if (cause.note && !group.notes.some(isKnown)) group.notes.push(cause);
      }
    }
  }
  return {
    groups: [...groups.values()].filter((group) => group.changes.length > 0),
    others: edits
      .filter((edit) => groups.get(edit)?.changes.length === 0)
      .map((edit) => ({ edit, verdict: verdicts.get(edit) ?? "unknown" })),
  };
}

/** The edits that no change is tied to, under what can truly be said of them. */
export function sectionsOf<Other extends { readonly verdict: Verdict }>(
  others: readonly Other[],
  leftOut: number,
  scope = "",
): { title: string; edits: Other[] }[] {
  const titles: Record<Verdict, string> = {
    unknown: "Edits that may or may not change a record",
    needed: "Edits that other edits depend on",
    idle: `Edits that change no ${leftOut > 0 ? "listed " : ""}record${scope}`,
  };
  return Object.entries(titles)
    .map(([verdict, title]) => ({ title, edits: others.filter((other) => other.verdict === verdict) }))
    .filter(({ edits }) => edits.length > 0);
}

/** As in "changed Predicates in 14 defs, added 1 class". */
export function effectOf({ changes }: { readonly changes: readonly ChangeOutline[] }, quote = asItIs): string {
  const clauses = (["changed", "added", "removed", "reordered", "notMade"] as const).flatMap((status) => {
    const own = changes.filter((change) => change.status === status);
    if (own.length === 0) return [];
    const kinds = [...new Set(own.map(({ record }) => record.kind))].map((kind) => {
      const count = own.filter(({ record }) => record.kind === kind).length;
      return counted(count, kind).replace(/sss$/, "sses");
    });
    const names = [...new Set(own.flatMap(({ fields }) => fields.map(({ name }) => name)))];
    const named = names.slice(0, FIELDS_NAMED).map((name) => (name === CLASSES_FIELD ? "the classes" : quote(name)));
    const more = names.length > named.length ? ` and ${names.length - named.length} more` : "";
    const what =
      status === "changed" ? `changed ${named.join(", ")}${more} in` : status === "notMade" ? "lost" : status;
    return `${what} ${[kinds.slice(0, -1).join(", "), kinds.at(-1)].filter(Boolean).join(" and ")}`;
  });
  return clauses.join("; ");
}

/** The side that has lines to show, and the new one if both do. */
export function mainSideOf({ stretches: [old, current] }: Edit): 0 | 1 {
  return current && (!old || (current.count > 0 && (hasText(current) || !hasText(old)))) ? 1 : 0;
}

function hasText({ file, line, count }: Stretch): boolean {
  for (let at = line; at < line + count; at++) if (file.lineText(at).trim() !== "") return true;
  return false;
}

/** As in `Finch.td:12-14`, with what is special about the edit. */
export function titleOf(why: Why, edit: Edit | undefined, nameFile?: FileNamer): string {
  if (edit === undefined)
    return why.isCutShort ? "Too many to trace (any edit may be their cause)" : "Not traced to an edit";
  const [old, current] = edit.stretches.map(
    (stretch, side) =>
      stretch &&
      placeOn(why, side, { file: stretch.file.path, line: stretch.line }, nameFile) +
        (stretch.count > 1 ? `-${stretch.line + stretch.count - 1}` : ""),
  );
  if (edit.kind === "moved") return `${current} (moved from ${old})`;
  if (edit.kind === "switched") return `${current} (switched ${edit.stretches[1]?.words.length ? "on" : "off"})`;
  const isRemoval = mainSideOf(edit) === 0;
  const remarks = [isRemoval && "removed", edit.kind === "layout" && "no code"].filter(Boolean);
  return `${isRemoval ? old : current}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""}`;
}

export function noteText(why: Why, cause: Cause, quote = asItIs, nameFile?: FileNamer): string {
  const place = placeOn(why, cause.side === "old" ? 0 : 1, cause, nameFile);
  return `${quote(cause.text)} (${cause.side === "old" ? "old " : ""}${quote(place)}) ${cause.note}`;
}

function placeOn({ databases }: Why, side: number, at: { file: string; line: number }, nameFile?: FileNamer): string {
  return nameFile ? `${nameFile(at.file)}:${at.line}` : placeText(databases[side], at);
}

/** The edit's lines after `-` and `+`, at most so many of each side. */
export function hunkLines({ stretches, kind }: Edit, most: number): string[] {
  const isShown = (stretch: Stretch): boolean => (kind === "switched" ? stretch.words.length > 0 : hasText(stretch));
  return stretches.flatMap((stretch, side) => {
    if (!stretch || !isShown(stretch)) return [];
    const { file, line, count } = stretch;
    const mark = side === 0 ? "-" : "+";
    const length = count > most ? most - 1 : count;
    const lines = Array.from({ length }, (_, at) => `${mark} ${toDisplay(file.lineText(line + at))}`);
    return length < count ? [...lines, `${mark} … ${count - length} more lines`] : lines;
  });
}
