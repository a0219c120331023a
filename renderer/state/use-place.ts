import { useCallback } from "react";
import { useStore } from "zustand";
import type { MoveOptions, Navigation } from "./place-store.ts";
import type { Place } from "./place.ts";
import { useServices } from "./services.ts";

/** Renders again only when the picked part changes. */
export function usePlace<Part>(pick: (place: Place) => Part): Part {
  return useStore(useServices().places, (state) => pick(state.place));
}

/** The same object for the life of the window. */
export function useNavigation(): Navigation {
  return useServices().places.getState().navigation;
}

/** Whether the place has last been moved by an edit, and not by the user. */
export function useIsCarried(): boolean {
  return useStore(useServices().places, (state) => state.isCarried);
}

/** A panel's own part of the place. It must be JSON, keyed by names. */
export function usePlaceDetail<Detail>(
  key: string,
): [Detail | undefined, (detail: Detail | undefined, options?: MoveOptions) => void] {
  const { places } = useServices();
  const detail = usePlace((place) => place.details[key]) as Detail | undefined;
  const setDetail = useCallback(
    (next: Detail | undefined, options?: MoveOptions) => {
      const { place, navigation } = places.getState();
      navigation.go({ details: { ...place.details, [key]: next } }, options);
    },
    [places, key],
  );
  return [detail, setDetail];
}
