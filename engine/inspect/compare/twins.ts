import { memoize } from "../../context/memoize.ts";
import type { Sides } from "./sides.ts";
import { cellAt, familyAt, mentionsOf, UNORDERED, type Snapshot } from "./snapshot.ts";

/**
 * Of equal anonymous records in a row, any one may be called the added or removed one. This makes it the last, as an
 * update does, so that the list does not depend on how the two sides were loaded.
 */
export function keepEarlierTwins(sides: Sides): void {
  sides.forEach(({ snapshot, partners }, side) => {
    const { sequenceOf, anchors, mentions } = snapshot;
    const fixed = memoize((_side: number) => new Set([...mentions, ...anchors]));
    for (let single = partners.indexOf(-1); single >= 0; single = partners.indexOf(-1, single + 1)) {
      if (sequenceOf[single] === UNORDERED || familyAt(snapshot, single).identity !== "content") continue;
      const next = sequenceOf.indexOf(sequenceOf[single], single + 1);
      if (next < 0 || partners[next] < 0 || !areTwins(snapshot, single, next)) continue;
      if (fixed(side).has(single) || fixed(side).has(next)) continue;
      sides[1 - side].partners[partners[next]] = single;
      [partners[single], partners[next]] = [partners[next], -1];
    }
  });
}

function areTwins(snapshot: Snapshot, left: number, right: number): boolean {
  const { familyOf, texts } = snapshot;
  if (familyOf[left] !== familyOf[right]) return false;
  return familyAt(snapshot, left).fields.every((_, slot) => {
    const [one, other] = [cellAt(snapshot, left, slot), cellAt(snapshot, right, slot)];
    return texts[one] === texts[other] && mentionsOf(snapshot, one).join() === mentionsOf(snapshot, other).join();
  });
}
