import { createStore } from "zustand";
import type { Bridge, SessionState } from "../../electron/contract.ts";
import { Asker } from "./asker.ts";
import { followEdits } from "./follow-edits.ts";
import { keepPlace } from "./keep-place.ts";
import { checkPanels, commandsOf, type AnyPanel } from "./panel.ts";
import { createPlaceStore } from "./place-store.ts";
import type { Services } from "./services.ts";
import { listenForShortcuts } from "./shortcuts.ts";

/** Makes the window's stores, and keeps them in step with the main process. */
export async function connect(bridge: Bridge, panels: readonly AnyPanel[]): Promise<Services> {
  checkPanels(panels);
  // Requests are served in order, so the list that follows has these.
  void bridge.call("setPanelCommands", commandsOf(panels));
  const [commands, settings] = await Promise.all([bridge.call("listCommands"), bridge.call("getSettings")]);
  const services: Services = {
    bridge,
    asker: new Asker(bridge),
    panels,
    commands,
    session: createStore<SessionState>(() => ({})),
    settings: createStore(() => settings),
    places: createPlaceStore(),
    notices: createStore(() => ({})),
  };
  listenForShortcuts(services);
  // This window's own changes of `stored` may still be on their way.
  bridge.on("settings", (next) => services.settings.setState(({ stored }) => ({ ...next, stored })));
  bridge.on("stored", ({ key, value }) =>
    services.settings.setState(({ stored }) => ({ stored: { ...stored, [key]: value } })),
  );
  bridge.on("notice", (notice) => services.notices.setState({ notice }));

  // A new database is shown only once its place is known, so that no panel asks it about the last one's records.
  const arrive = keepPlace(services);
  const carry = followEdits(services);
  let shown = Promise.resolve();
  const show = (session: SessionState): void => {
    shown = shown.then(async () => {
      await arrive(session);
      carry(session);
      services.session.setState(session, true);
    });
  };
  bridge.on("session", show);
  show(await bridge.call("getSession"));
  await shown;
  return services;
}
