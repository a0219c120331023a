import { createStore, type StoreApi } from "zustand";
import { START, type Place, type SourceTarget, type Subject } from "./place.ts";

const HISTORY_LENGTH = 200;

export interface MoveOptions {
  /** Leaves no step for Back: for typing, and for arrow keys in a list. */
  readonly replace?: boolean;
}

export interface Navigation {
  go(change: Partial<Place>, options?: MoveOptions): void;
  select(subject: Subject, options?: MoveOptions & Partial<Place>): void;
  showSource(source: SourceTarget, options?: MoveOptions): void;
  stopExplaining(): void;
  back(): void;
  forward(): void;
  /** Goes to the same place under the names that an edit has given it. */
  carry(place: Place): void;
  /** Starts a new history. */
  reset(place: Place): void;
}

export interface PlaceState {
  readonly place: Place;
  readonly past: readonly Place[];
  readonly future: readonly Place[];
  /** Counts the source links followed, since the same one a second time changes no place but must scroll back. */
  readonly sourceVisits: number;
  /** The last move was an edit's and not the user's, so nothing should scroll for it. */
  readonly isCarried: boolean;
  readonly navigation: Navigation;
}

export function createPlaceStore(): StoreApi<PlaceState> {
  return createStore<PlaceState>((set, get) => {
    const go: Navigation["go"] = (change, { replace = false } = {}) => {
      const { place, past } = get();
      const next = { ...place, ...impliedBy(change, place), ...change };
      if (JSON.stringify(next) === JSON.stringify(place)) return;
      set({
        place: next,
        isCarried: false,
        ...(!replace && { past: [...past, place].slice(-HISTORY_LENGTH), future: [] }),
      });
    };
    return {
      place: START,
      past: [],
      future: [],
      sourceVisits: 0,
      isCarried: false,
      navigation: {
        go,
        select: ({ kind, name, via }, { replace, ...change } = {}) =>
          go(
            {
              subject: via === undefined ? { kind, name } : { kind, name, via },
              source: undefined,
              bits: undefined,
              recordTab: change.field === undefined ? tabFor(kind, get().place) : "fields",
              ...(!("field" in change) && get().place.field !== undefined && { isFieldKept: true }),
              ...change,
            },
            { replace },
          ),
        showSource(source, options) {
          go({ source }, options);
          if (!options?.replace) set({ sourceVisits: get().sourceVisits + 1, isCarried: false });
        },
        stopExplaining: () => go({ field: undefined, bits: undefined, source: undefined, showsOrigin: false }),
        back() {
          const { place, past, future } = get();
          const previous = past.at(-1);
          if (previous) set({ place: previous, isCarried: false, past: past.slice(0, -1), future: [place, ...future] });
        },
        forward() {
          const { place, past, future } = get();
          if (future.length > 0)
            set({ place: future[0], isCarried: false, past: [...past, place], future: future.slice(1) });
        },
        carry: (place) => set({ place, isCarried: true }),
        reset: (place) => set({ place, isCarried: false, past: [], future: [] }),
      },
    };
  });
}

/** A field that is named is no longer merely kept. An explanation that loses its field stays open, on the origin. */
function impliedBy(change: Partial<Place>, { field, recordTab }: Place): Partial<Place> {
  if (!("field" in change)) return {};
  const losesField = field !== undefined && change.field === undefined && recordTab === "fields";
  return { isFieldKept: undefined, ...(losesField && { showsOrigin: true }) };
}

/** A class opens on its overview and a def on its fields, unless the user has moved to another tab. */
function tabFor(kind: Subject["kind"], { subject, recordTab }: Place): Place["recordTab"] {
  if (kind === subject?.kind || (recordTab !== "overview" && recordTab !== "fields")) return recordTab;
  return kind === "class" ? "overview" : "fields";
}
