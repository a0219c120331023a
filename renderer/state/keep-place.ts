import type { Json, SessionState, Target } from "../../electron/contract.ts";
import { readStored, updateStored } from "../../electron/settings/stored-value.ts";
import type { AnyPanel } from "./panel.ts";
import { placeSchema, START, type Place } from "./place.ts";
import type { Services } from "./services.ts";
import { showView } from "./views.ts";

/** Stores the place of each root file. Returns the function that moves to the right place for a new session. */
export function keepPlace(services: Services): (session: SessionState) => Promise<void> {
  const { bridge, panels, places } = services;
  const { navigation } = places.getState();
  let root: string | undefined;
  let stored: Json;
  let targetId: number | undefined;

  places.subscribe(({ place }) => {
    if (root === undefined) return;
    stored = updateStored(placeSchema, stored, START, place);
    void bridge.call("setPlace", { root, place: stored });
  });

  const ownQueryOf = async (opened: string): Promise<Partial<Place>> => {
    const reply = await bridge.ask("ownQuery", { opened }).reply;
    return reply.kind === "answer" ? { query: reply.answer } : {};
  };

  const goTo = async ({ file, ...view }: Target): Promise<void> => {
    if (file !== undefined) navigation.go({ sideTab: "files", source: { file, line: 1 }, ...(await ownQueryOf(file)) });
    await showView(services, view);
  };

  return async ({ database, target, loading }) => {
    if (database?.setup.root !== root) {
      stored = database && (await bridge.call("getPlace", { root: database.setup.root }));
      const own = database && stored === undefined ? await ownQueryOf(database.setup.opened) : {};
      root = database?.setup.root;
      navigation.reset({ ...restorePlace(stored, panels), ...own });
      if (database?.dump)
        navigation.go({ listTab: "passes", subject: undefined, source: undefined }, { replace: true });
      else if (database?.errors) navigation.go({ listTab: "problems" }, { replace: true });
    }
    if (database && target && target.id !== targetId && loading?.purpose !== "open") {
      targetId = target.id;
      await goTo(target);
    }
  };
}

export function restorePlace(stored: Json, panels: readonly AnyPanel[]): Place {
  const place = readStored<Place>(placeSchema, stored, START);
  const lasting = <Key extends "sideTab" | "listTab" | "recordTab">(key: Key): Place[Key] =>
    panels.some((panel) => panel.id === place[key] && "useTab" in panel && panel.isPassing) ? START[key] : place[key];
  return { ...place, sideTab: lasting("sideTab"), listTab: lasting("listTab"), recordTab: lasting("recordTab") };
}
