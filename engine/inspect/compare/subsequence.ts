import type { Span } from "../../context/sources.ts";
import { append } from "../query/caches.ts";

/** An item is tried against so many equal ones, those nearest in rank, which keeps thousands of twins cheap. */
const MOST_TWINS = 128;

/** The indexes of a longest strictly increasing subsequence. What it leaves out is the fewest that moved. */
export function longestIncreasing(numbers: readonly number[]): number[] {
  const ends: number[] = [];
  const previous = new Int32Array(numbers.length);
  for (let index = 0; index < numbers.length; index++) {
    let [low, high] = [0, ends.length];
    if (high > 0 && numbers[ends[high - 1]] < numbers[index]) low = high;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (numbers[ends[middle]] < numbers[index]) low = middle + 1;
      else high = middle;
    }
    previous[index] = low > 0 ? ends[low - 1] : -1;
    ends[low] = index;
  }
  for (let at = ends.length - 1; at > 0; at--) ends[at - 1] = previous[ends[at]];
  return ends;
}

/** Visits the indexes of a longest common subsequence, by Hunt and Szymanski's method: moves cost no more than edits. */
export function forEachCommon(
  left: readonly number[],
  right: readonly number[],
  visit: (inLeft: number, inRight: number) => void,
): void {
  let [start, leftEnd, rightEnd] = [0, left.length, right.length];
  for (; start < leftEnd && start < rightEnd && left[start] === right[start]; start++) visit(start, start);
  while (start < leftEnd && start < rightEnd && left[leftEnd - 1] === right[rightEnd - 1]) visit(--leftEnd, --rightEnd);

  const places = new Map<number, number[]>();
  for (let index = start; index < rightEnd; index++) append(places, right[index], index);
  const ranks = new Map<number, number>();
  const inLeft: number[] = [];
  const inRight: number[] = [];
  for (let index = start; index < leftEnd; index++) {
    const twins = places.get(left[index]);
    if (!twins) continue;
    const rank = ranks.get(left[index]) ?? 0;
    ranks.set(left[index], rank + 1);
    const first = Math.max(0, Math.min(rank - MOST_TWINS / 2, twins.length - MOST_TWINS));
    // Downwards, so that an increasing subsequence takes one at most.
    for (let at = Math.min(twins.length, first + MOST_TWINS) - 1; at >= first; at--) {
      inLeft.push(index);
      inRight.push(twins[at]);
    }
  }
  for (const match of longestIncreasing(inRight)) visit(inLeft[match], inRight[match]);
}

/** The runs that two lists do not have in common, as ranges of indexes. */
export function gapsBetween(left: readonly number[], right: readonly number[]): [Span, Span][] {
  const partners = new Int32Array(left.length + 1).fill(-1);
  forEachCommon(left, right, (inLeft, inRight) => (partners[inLeft] = inRight));
  partners[left.length] = right.length;
  const gaps: [Span, Span][] = [];
  let [leftStart, rightStart] = [0, 0];
  partners.forEach((inRight, inLeft) => {
    if (inRight < 0) return;
    if (inLeft > leftStart || inRight > rightStart)
      gaps.push([
        { start: leftStart, end: inLeft },
        { start: rightStart, end: inRight },
      ]);
    [leftStart, rightStart] = [inLeft + 1, inRight + 1];
  });
  return gaps;
}
