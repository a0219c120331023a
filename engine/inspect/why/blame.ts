// From what a value is made of on each side to the edits that made it differ.
import { toDisplay } from "../../context/bytes.ts";
import type { Span } from "../../context/sources.ts";
import { shortened } from "../text.ts";
import type { Edit, Edits, SideIndex, Touch } from "./edits.ts";
import type { Ingredient, Recipe } from "./model.ts";

const TEXT_LENGTH = 200;

/** A line that had a part in a change. */
export interface Cause {
  readonly side: "old" | "new";
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** For a line that was not itself edited: how it came to matter. */
  readonly note?: "no longer applies" | "now applies";
}

export interface Blame {
  readonly edits: readonly Edit[];
  readonly causes: readonly Cause[];
}

/** None on the side that lacks the record. */
export type Recipes = readonly [old: Recipe | undefined, current: Recipe | undefined];

const SIDES = [0, 1] as const;

interface Search {
  readonly spansOf: (ingredient: Ingredient) => readonly Span[];
  /** Whether it leaves out what both sides have alike. */
  readonly prunes: boolean;
  readonly find: "touchesIn" | "seamsIn";
}

const everySpan: Search["spansOf"] = ({ spans, around = [] }) => [...spans, ...around];
const SEARCHES: readonly Search[] = [
  { spansOf: ({ spans }) => spans, prunes: true, find: "touchesIn" },
  { spansOf: everySpan, prunes: true, find: "touchesIn" },
  { spansOf: everySpan, prunes: false, find: "touchesIn" },
  { spansOf: everySpan, prunes: false, find: "seamsIn" },
];

/** Looks at the ingredients that differ, and only if none of those was edited, at more. */
export function blame(edits: Edits, recipes: Recipes, onDoubt?: () => void): Blame {
  const signatures = recipes.map((recipe) => signaturesIn(recipe?.ingredients ?? []));
  const touched = ({ spansOf, prunes, find }: Search): Touch[] =>
    SIDES.flatMap((side) => {
      const isAlike = ({ signature }: Ingredient): boolean =>
        prunes && signature !== undefined && signatures[1 - side].has(signature);
      const winsThere = (signature: string | undefined): boolean =>
        signature !== undefined && signatures[1 - side].has(signature) && !signatures[side].has(signature);
      return [...reached(recipes[side]?.ingredients ?? [], isAlike)].flatMap((ingredient) => {
        const found = spansOf(ingredient).flatMap((span) => edits[find](side, span));
        return found.length === 0 || ingredient.hides?.().some(winsThere) === false ? [] : found;
      });
    });
  const { notes, moves } = changesOfScope(edits, recipes);
  let touches = [...moves, ...withoutMoves(touched(SEARCHES[0]))];
  for (const search of SEARCHES.slice(1)) if (touches.length === 0) touches = withoutMoves(touched(search));
  const found = blameOf(touches);
  // Words were taken out of what this side reads, in a place that the other side does not read.
  if (onDoubt && touched({ ...SEARCHES[0], find: "seamsIn" }).some(({ edit }) => !found.edits.includes(edit)))
    onDoubt();
  return { ...found, causes: [...notes, ...found.causes] };
}

/** For a record that changed its place. */
export function blameMove(edits: Edits, recipes: Recipes): Blame {
  const own = headTouches(edits, recipes);
  if (own.length > 0) return blameOf(own);
  // Of two that changed places, the text may say that the other one moved.
  const passes = ({ kind, stretches: [old, current] }: Edit): boolean =>
    kind === "moved" &&
    old !== undefined &&
    current !== undefined &&
    (recipes[0]?.heads ?? []).some((head, at) => {
      const later = recipes[1]?.heads.at(at);
      const wasBefore = head.start < old.file.lineStart(old.line);
      return later !== undefined && wasBefore !== later.start < current.file.lineStart(current.line);
    });
  return blameWhole(edits.all.filter(passes));
}

/** Where it is known that these edits did it, but not which of their lines. */
export function blameWhole(all: readonly Edit[]): Blame {
  const ofLines = (edit: Edit): Blame => ({
    edits: [edit],
    causes: SIDES.toReversed().flatMap((side) => {
      const stretch = edit.stretches[side];
      return stretch?.count ? causeAt(side, stretch.file, stretch.file.lineStart(stretch.line)) : [];
    }),
  });
  return joinBlames(all.map((edit) => (edit.firstTouches.length > 0 ? blameOf(edit.firstTouches) : ofLines(edit))));
}

export function joinBlames(blames: readonly Blame[]): Blame {
  const causes = new Map(blames.flatMap((each) => each.causes).map((cause) => [keyOf(cause), cause]));
  return { edits: [...new Set(blames.flatMap((each) => each.edits))], causes: [...causes.values()] };
}

function blameOf(touches: readonly Touch[]): Blame {
  const edits = new Set(touches.map(({ edit }) => edit));
  const enablers = new Set([...edits].flatMap((edit) => edit.enablers));
  for (const enabler of enablers) for (const further of enabler.enablers) enablers.add(further);
  const all = [...touches, ...[...enablers].flatMap((edit) => edit.firstTouches)];
  const causes = all
    .filter((touch, at) => at === 0 || !isInOneLine(touch, all[at - 1]))
    .sort((left, right) => right.side - left.side)
    .map(({ side, file, offset }) => causeAt(side, file, file.base + offset));
  return joinBlames([{ edits: [...edits, ...enablers], causes }]);
}

function isInOneLine({ file, offset }: Touch, other: Touch): boolean {
  return file === other.file && file.lineAt(file.base + offset) === file.lineAt(file.base + other.offset);
}

function causeAt(side: SideIndex, file: Touch["file"], position: number): Cause {
  const line = file.lineAt(position);
  const text = shortened(toDisplay(file.lineText(line).slice(0, 4 * TEXT_LENGTH)).trim(), TEXT_LENGTH);
  return { side: side === 0 ? "old" : "new", file: file.path, line, text };
}

function keyOf({ side, file, line, note }: Cause): string {
  return `${side} ${line} ${note} ${file}`;
}

/** Text that moved gives what it gave before, unless nothing else changed. */
function withoutMoves(touches: Touch[]): Touch[] {
  const rewritten = touches.filter(({ edit }) => edit.kind !== "moved");
  return rewritten.length > 0 ? rewritten : touches;
}

/** An untouched `let` that holds the record on one side only, because the record or a brace moved. */
function changesOfScope(edits: Edits, recipes: Recipes): { notes: Cause[]; moves: Touch[] } {
  const notes: Cause[] = [];
  const moves: Touch[] = [];
  for (const side of SIDES) {
    const other = recipes[1 - side];
    for (const { text, span, wins } of other ? (recipes[side]?.enclosures ?? []) : []) {
      if (!wins || other?.enclosures.some((each) => each.text === text)) continue;
      const own = edits.touchesIn(side, span);
      if (own.some(({ edit }) => edit.kind !== "moved")) continue;
      const edges = SIDES.flatMap((each) => {
        const position = each === side ? span.start : edits.counterpartOf(side, span.start);
        const spans = position === undefined ? [] : edits.provenances[each].edgesOf(position);
        return spans.flatMap((edge) => edits.touchesIn(each, edge));
      });
      const heads = [...own, ...headTouches(edits, recipes)];
      const found = heads.length > 0 ? heads : edges;
      if (found.length === 0) continue;
      const place = causeAt(side, edits.sources[side].fileAt(span.start), span.start);
      notes.push({ ...place, text: shortened(text, TEXT_LENGTH), note: side ? "now applies" : "no longer applies" });
      moves.push(...found, ...found.flatMap(({ edit }) => (edit.kind === "moved" ? edit.firstTouches : [])));
    }
  }
  return { notes, moves };
}

function headTouches(edits: Edits, recipes: Recipes): Touch[] {
  return SIDES.flatMap((side) => recipes[side]?.heads.flatMap((span) => edits.touchesIn(side, span)) ?? []);
}

function signaturesIn(ingredients: readonly Ingredient[]): Set<string | undefined> {
  return new Set([...reached(ingredients, () => false)].map(({ signature }) => signature));
}

function reached(ingredients: readonly Ingredient[], skips: (ingredient: Ingredient) => boolean): Set<Ingredient> {
  const found = new Set(ingredients.filter((each) => !skips(each)));
  for (const { parts = [] } of found) for (const part of parts) if (!skips(part)) found.add(part);
  return found;
}
