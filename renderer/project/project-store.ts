import { create } from "zustand";
import type { Bridge, ProjectAnswer, ProjectAsked, Reply } from "../../electron/contract.ts";

export type Question = ProjectAsked["question"];

export interface Result {
  readonly asked: ProjectAsked;
  readonly reply: Reply<ProjectAnswer>;
  readonly time: Date;
}

interface ProjectState {
  readonly folder?: string;
  readonly tab: Question | "roots";
  /** What the user has typed. */
  readonly drafts: Partial<Record<Question, ProjectAsked>>;
  readonly results: Partial<Record<Question, Result>>;
  readonly running?: ProjectAsked;
}

const NOTHING_ASKED: ProjectState = { tab: "roots", drafts: {}, results: {}, running: undefined };

/** An answer takes many loads, so it outlasts the page, for the user who visits a root and comes back. */
export const useProject = create<ProjectState>(() => NOTHING_ASKED);

export function enterFolder(folder: string): void {
  if (useProject.getState().folder !== folder) useProject.setState({ ...NOTHING_ASKED, folder });
}

export function setDraft(draft: ProjectAsked): void {
  useProject.setState(({ drafts }) => ({ drafts: { ...drafts, [draft.question]: draft } }));
}

export async function askProject(bridge: Bridge, draft: ProjectAsked): Promise<void> {
  const asked = { ...draft };
  useProject.setState(({ results }) => ({ running: asked, results: { ...results, [asked.question]: undefined } }));
  const time = new Date();
  const reply = await bridge.call("askProject", asked);
  const { running, results } = useProject.getState();
  if (running !== asked) return;
  const result = reply && { asked, reply, time };
  useProject.setState({ running: undefined, results: { ...results, [asked.question]: result } });
}
