import { distance } from "fastest-levenshtein";

/** The distance takes quadratic time. */
const LONGEST_COMPARED = 200;

/** The candidates that `name` may be a misspelling of, nearest first. */
export function nearNames(name: string, candidates: Iterable<string>, count = 3): string[] {
  if (name.length > LONGEST_COMPARED) return [];
  const wanted = name.toLowerCase();
  const tolerance = Math.max(1, Math.ceil(name.length / 3));
  const near = new Map<string, number>();
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > tolerance) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits <= tolerance && edits < name.length) near.set(candidate, edits);
  }
  return [...near]
    .sort(([leftName, left], [rightName, right]) => left - right || (leftName < rightName ? -1 : 1))
    .slice(0, count)
    .map(([candidate]) => candidate);
}

/** A clause to end a message with, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  return offering(nearNames(name, candidates));
}

export function offering(near: readonly string[]): string {
  return near.length === 0 ? "" : `; did you mean ${near.map((name) => `'${name}'`).join(" or ")}?`;
}
