// A diff's changes under their causes, in words. It is plain data if its changes are, so those of several roots can be joined.
import type { ChangeOutline } from "../compare/change-text.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { Edit } from "./edits.ts";
import { groupByCause, hunkLines, noteText, titleOf, type FileNamer } from "./groups.ts";
import type { Verdict } from "./proof.ts";
import type { Why } from "./why.ts";

export interface Review<Listed extends ChangeOutline> {
  readonly groups: readonly ReviewGroup<Listed>[];
  /** The edits that no change is tied to. */
  readonly others: readonly (NamedEdit & { readonly verdict: Verdict })[];
  readonly leftOut: number;
  /** Where idle edits are known to be so, if not everywhere. */
  readonly scope?: string;
}

export interface NamedEdit {
  readonly title: string;
  readonly hunk: readonly string[];
  /** Where it starts on each side that has it. None for what no edit explains. */
  readonly places: readonly string[];
}

export interface ReviewGroup<Listed> extends NamedEdit {
  readonly notes: readonly string[];
  readonly changes: readonly Listed[];
}

export interface ReviewStyle {
  readonly linesOfAHunk: number;
  readonly quote?: (text: string) => string;
  readonly nameFile?: FileNamer;
}

export function reviewOf(diff: Diff, why: Why, { linesOfAHunk, quote, nameFile }: ReviewStyle): Review<Change> {
  const { groups, others } = groupByCause(diff, why);
  const causes = new Set(groups.map(({ edit }) => edit));
  const named = (edit: Edit | undefined): NamedEdit => ({
    title: titleOf(why, edit, nameFile),
    hunk: edit && (edit.kind !== "layout" || causes.has(edit)) ? hunkLines(edit, linesOfAHunk) : [],
    places: (edit?.stretches ?? []).flatMap((stretch, side) =>
      stretch ? `${side} ${stretch.line} ${nameFile?.(stretch.file.path) ?? stretch.file.path}` : [],
    ),
  });
  return {
    groups: groups.map(({ edit, notes, changes }) => ({
      ...named(edit),
      notes: notes.map((note) => noteText(why, note, quote, nameFile)),
      changes,
    })),
    others: others.map(({ edit, verdict }) => ({ ...named(edit), verdict })),
    leftOut: diff.leftOut,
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
  const others = reviews
    .flatMap((review) => review.others)
    .filter(({ places }) => !places.some((each) => active.has(each)));
  const distinct = new Map(others.map((edit) => [edit.places.join(), edit]));
  for (const verdict of ["needed", "unknown"] as const) {
    const held = new Set(others.flatMap((edit) => (edit.verdict === verdict ? edit.places : [])));
    for (const [key, edit] of distinct)
      if (edit.places.some((each) => held.has(each))) distinct.set(key, { ...edit, verdict });
  }
  return { groups, others: [...distinct.values()], leftOut };
}
