import type { Json, SessionState, Target } from "../../electron/contract.ts";
import { readStored, updateStored } from "../../electron/settings/stored-value.ts";
import type { AnyPanel } from "./panel.ts";
import { placeSchema, START, type Place } from "./place.ts";
import type { Services } from "./services.ts";

/** Stores the place of each root file. Returns the function that moves to the right place for a new session. */
export function keepPlace({ bridge, panels, places, notices }: Services): (session: SessionState) => Promise<void> {
  const { navigation } = places.getState();
  let root: string | undefined;
  let stored: Json;
  let targetId: number | undefined;

  places.subscribe(({ place }) => {
    if (root === undefined) return;
    stored = updateStored(placeSchema, stored, START, place);
    void bridge.call("setPlace", { root, place: stored });
  });

  const goTo = async ({ record, file }: Target): Promise<void> => {
    if (file !== undefined) navigation.go({ sideTab: "files", source: { file, line: 1 } });
    if (record === undefined) return;
    const reply = await bridge.ask("resolveName", { text: record }).reply;
    if (reply.kind === "answer") navigation.select(reply.answer.record, { field: reply.answer.field });
    else if (reply.kind === "refused") notices.setState({ notice: { severity: "error", text: reply.message } });
  };

  return async ({ database, target, loading }) => {
    if (database?.setup.root !== root) {
      stored = database && (await bridge.call("getPlace", { root: database.setup.root }));
      root = database?.setup.root;
      navigation.reset(restorePlace(stored, panels));
      if (database?.errors) navigation.go({ listTab: "problems" }, { replace: true });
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
