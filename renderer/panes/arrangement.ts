import { tabOf } from "../state/panel.ts";
import { isRecord } from "../state/place.ts";
import { useServices } from "../state/services.ts";
import { namesModuleRecord } from "../state/use-is-node.ts";
import { usePlace } from "../state/use-place.ts";
import { useCan } from "../state/use-session.ts";
import { usePreference } from "../state/use-settings.ts";
import { LAYOUT } from "./panes.tsx";

/** What the user is doing, as far as the widths of the panes go. Stored layouts hold these names; `columns` is browsing. */
export type Job = "columns" | "wideLists" | "wideRecord" | "explaining" | "explainingFromLists" | "story";

/** Which panes are on show. An explanation takes its room from the side pane and the lists. */
export interface Arrangement {
  readonly job: Job;
  readonly hasSide: boolean;
  readonly hasExplanation: boolean;
}

export function useArrangement(): Arrangement {
  const [{ hidden }] = usePreference(LAYOUT);
  const listTab = usePlace((place) => place.listTab);
  const recordTab = usePlace(({ subject, recordTab }) => (subject && isRecord(subject) ? recordTab : undefined));
  const isAskedFor = usePlace(({ field, showsOrigin }) => field !== undefined || showsOrigin);
  // A node's story says whether it was merged or dropped, so it is there until it is closed.
  const isOpenAtFirst = useCan("uniquing");
  const hasNoStory = usePlace(({ subject }) => namesModuleRecord(subject?.name ?? "")) && isOpenAtFirst;
  // The panels never change, so their hooks run in the same order each time.
  const tabs = useServices().panels.filter((panel) => "useTab" in panel);
  const wide = tabs.filter((panel) => panel.useWantsRoom?.()).map(tabOf);

  const hasSide = !hidden.includes("side");
  if (recordTab !== "fields" || hasNoStory || !(isAskedFor ?? isOpenAtFirst)) {
    const job = recordTab && wide.includes(recordTab) ? "wideRecord" : wide.includes(listTab) ? "wideLists" : "columns";
    return { job, hasSide, hasExplanation: false };
  }
  if (!tabs.some(({ id, canBeNarrow }) => id === listTab && canBeNarrow))
    return { job: "explainingFromLists", hasSide: false, hasExplanation: true };
  const keepsSide = hasSide && !isAskedFor;
  return { job: keepsSide ? "story" : "explaining", hasSide: keepsSide, hasExplanation: true };
}
