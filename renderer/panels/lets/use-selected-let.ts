import { useCallback } from "react";
import type { LetSummary } from "../../../engine/tablegen/inspect/explain/answers.ts";
import type { MoveOptions } from "../../state/place-store.ts";
import { useServices } from "../../state/services.ts";
import { usePlace } from "../../state/use-place.ts";

/** Names a let by where its field is named, since ids change with each load. Without a column, the line's first. */
export interface LetPlace {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** Opens the Lets panel on a let, and shows its line. */
export function useShowLet(): (at: LetPlace | undefined, options?: MoveOptions) => void {
  const { places } = useServices();
  return useCallback(
    (at, options) => {
      const { place, navigation } = places.getState();
      const details = { ...place.details, let: at && { file: at.file, line: at.line, column: at.column } };
      navigation.go({ listTab: "lets", details, source: at ?? place.source }, options);
    },
    [places],
  );
}

export function useSelectedLet(): LetPlace | undefined {
  return usePlace((place) => place.details.let) as LetPlace | undefined;
}

export function isLetAt({ location }: LetSummary, at: LetPlace | undefined): boolean {
  return location.line === at?.line && location.file === at.file && location.column === (at.column ?? location.column);
}
