import { useCallback } from "react";
import * as v from "valibot";
import { restorePane } from "../../panes/pane-focus.ts";
import { useServices } from "../../state/services.ts";
import { usePlace } from "../../state/use-place.ts";

const foundSchema = v.object({
  kind: v.picklist(["references", "made"]),
  at: v.object({ file: v.string(), line: v.number(), character: v.number() }),
});

/** What the Found tab lists: the references to the name at a place, or the defs that the statement there made. */
export type Found = v.InferOutput<typeof foundSchema>;

export function useFound(): Found | undefined {
  return usePlace(({ details }) => (v.is(foundSchema, details.found) ? details.found : undefined));
}

/** Opens the Found tab, and hands it the focus. */
export function useShowFound(): (kind: Found["kind"], at: Found["at"]) => void {
  const { places } = useServices();
  return useCallback(
    (kind, { file, line, character }) => {
      const { place, navigation } = places.getState();
      restorePane();
      navigation.go({
        listTab: "found",
        details: { ...place.details, found: { kind, at: { file, line, character } } },
      });
      requestAnimationFrame(() => document.querySelector<HTMLElement>(".found input")?.focus());
    },
    [places],
  );
}
