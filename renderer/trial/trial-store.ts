import { createContext, use, useEffect, useState } from "react";
import { createStore, useStore, type StoreApi } from "zustand";
import type { Bridge, TrialState } from "../../electron/contract.ts";
import { useBridge, useDatabase } from "../state/use-session.ts";
import { Draft } from "./draft.ts";

interface WindowTrial extends TrialState {
  /** By the id of their file. */
  readonly drafts: ReadonlyMap<number, Draft>;
}

export const TrialContext = createContext<StoreApi<WindowTrial> | undefined>(undefined);

/** Makes the window's store of the trial, and keeps it in step with the main process. */
export async function connectTrial(bridge: Bridge): Promise<StoreApi<WindowTrial>> {
  const store = createStore<WindowTrial>(() => ({ isOn: false, files: [], drafts: new Map() }));
  const follow = (trial: TrialState): void => {
    const kept = [...store.getState().drafts].filter(([id]) => trial.files.some((file) => file.id === id));
    store.setState({ ...trial, drafts: new Map(kept) });
  };
  bridge.on("trial", follow);
  follow(await bridge.call("getTrial"));
  return store;
}

export function useTrial<Part>(pick: (trial: WindowTrial) => Part): Part {
  return useStore(use(TrialContext)!, pick);
}

/** Whether the window must say that a trial is on. Its values outlast it, until the files have been evaluated again. */
export function useIsTrialShown(): boolean {
  const { isTrial } = useDatabase();
  return useTrial(({ isOn }) => isOn) || isTrial;
}

/** During a trial, the draft of a file, or else why it can have none. */
export function useDraft(file: string | undefined): { draft?: Draft; refusal?: string } {
  const bridge = useBridge();
  const store = use(TrialContext)!;
  const database = useDatabase().id;
  const isOn = useTrial((trial) => trial.isOn);
  const id = useTrial(({ files }) => files.find(({ path }) => path === file)?.id);
  const draft = useTrial(({ drafts }) => (id === undefined ? undefined : drafts.get(id)));
  const [refused, setRefused] = useState<{ file: string; refusal: string }>();
  // The next database may come of a file that has been saved in another encoding.
  useEffect(() => {
    if (!isOn || file === undefined || draft) return;
    void bridge.call("getTrialText", { file }).then((answer) => {
      if (!answer || "refusal" in answer) return setRefused(answer && { file, refusal: answer.refusal });
      const { id, original, text } = answer;
      const { drafts } = store.getState();
      const send = (text: string): void => void bridge.call("editTrial", { id, text });
      setRefused(undefined);
      if (!drafts.has(id)) store.setState({ drafts: new Map(drafts).set(id, new Draft(original, text, send)) });
    });
  }, [bridge, store, isOn, file, id, draft, database]);
  return { draft, refusal: isOn && !draft && refused?.file === file ? refused?.refusal : undefined };
}
