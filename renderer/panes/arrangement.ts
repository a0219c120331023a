import { isRecord } from "../state/place.ts";
import { useServices } from "../state/services.ts";
import { usePlace } from "../state/use-place.ts";
import { useCan } from "../state/use-session.ts";
import { usePreference } from "../state/use-settings.ts";
import { LAYOUT } from "./panes.tsx";

/** Which panes are on show. It follows the job in hand: an explanation takes its room from the side pane and the lists. */
export interface Arrangement {
  readonly hasSide: boolean;
  readonly hasExplanation: boolean;
  readonly areListsNarrow: boolean;
}

export function useArrangement(): Arrangement {
  const [{ hidden }] = usePreference(LAYOUT);
  const { panels } = useServices();
  const isOnFields = usePlace(({ subject, recordTab }) => recordTab === "fields" && !!subject && isRecord(subject));
  const isAskedFor = usePlace(({ field, showsOrigin }) => field !== undefined || showsOrigin);
  const canBeNarrow = usePlace(({ listTab }) =>
    panels.some((panel) => panel.id === listTab && "useTab" in panel && panel.canBeNarrow),
  );
  // A node's story says whether it was merged or dropped, so it is there until it is closed.
  const isOpenAtFirst = useCan("uniquing");
  const hasExplanation = isOnFields && (isAskedFor ?? isOpenAtFirst);
  const needsSidesRoom = hasExplanation && (isAskedFor === true || !canBeNarrow);
  return {
    hasSide: !hidden.includes("side") && !needsSidesRoom,
    hasExplanation,
    areListsNarrow: hasExplanation && canBeNarrow,
  };
}
