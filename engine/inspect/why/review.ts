// A diff's changes under their causes, in words. It is plain data if its changes are, so those of several roots can be joined.
import type { ChangeOutline } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { Edit } from "./edits.ts";
import { groupByCause, hunkLines, idleTitleOf, noteText, titleOf, type FileNamer } from "./groups.ts";
import type { Why } from "./why.ts";

export interface Review<Listed extends ChangeOutline> {
  readonly groups: readonly ReviewGroup<Listed>[];
  readonly idle: readonly NamedEdit[];
  readonly idleTitle: string;
}

export interface NamedEdit {
  readonly title: string;
  /** Where it starts on each side that has it. None for what no edit explains. */
  readonly places: readonly string[];
}

export interface ReviewGroup<Listed> extends NamedEdit {
  readonly hunk: readonly string[];
  readonly notes: readonly string[];
  readonly changes: readonly Listed[];
}

export interface ReviewStyle {
  readonly linesOfAHunk: number;
  readonly quote?: (text: string) => string;
  readonly nameFile?: FileNamer;
}

export function reviewOf(diff: Diff, why: Why, { linesOfAHunk, quote, nameFile }: ReviewStyle): Review<Change> {
  const { groups, idle, idleTitle } = groupByCause(diff, why);
  const named = (edit: Edit | undefined): NamedEdit => ({
    title: titleOf(why, edit, nameFile),
    places: (edit?.stretches ?? []).flatMap((stretch, side) =>
      stretch ? `${side} ${stretch.line} ${nameFile?.(stretch.file.path) ?? stretch.file.path}` : [],
    ),
  });
  return {
    groups: groups.map(({ edit, notes, changes }) => ({
      ...named(edit),
      hunk: edit ? hunkLines(edit, linesOfAHunk) : [],
      notes: notes.map((note) => noteText(why, note, quote, nameFile)),
      changes,
    })),
    idle: idle.map(named),
    idleTitle,
  };
}

/** An edit is idle only if it is in every review. Their files must be named alike. */
export function joinReviews<Listed extends ChangeOutline & { readonly key: string }>(
  reviews: readonly Review<Listed>[],
  leftOut: number,
): Review<Listed> {
  const byEdit = new Map<string, { group: ReviewGroup<Listed>; notes: Set<string>; changes: Map<string, Listed> }>();
  for (const group of reviews.flatMap(({ groups }) => groups)) {
    const known = byEdit.get(group.places.join()) ?? { group, notes: new Set(), changes: new Map() };
    byEdit.set(group.places.join(), known);
    for (const note of group.notes) known.notes.add(note);
    for (const change of group.changes) if (!known.changes.has(change.key)) known.changes.set(change.key, change);
  }
  const groups = Array.from(byEdit.values(), ({ group, notes, changes }) => ({
    ...group,
    notes: [...notes],
    changes: [...changes.values()],
  })).sort((left, right) => Number(left.places.length === 0) - Number(right.places.length === 0));
  const active = new Set(groups.flatMap(({ places }) => places));
  const idle = reviews
    .flatMap((review) => review.idle)
    .filter(({ places }) => !places.some((each) => active.has(each)));
  const distinct = new Map(idle.map((edit) => [edit.places.join(), edit]));
  return { groups, idle: [...distinct.values()], idleTitle: idleTitleOf(!byEdit.has(""), leftOut) };
}
