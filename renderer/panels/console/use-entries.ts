import { create } from "zustand";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { ExpressionAnswer } from "../../../engine/tablegen/inspect/console/answer.ts";
import { useDatabase } from "../../state/use-session.ts";

/** Each is evaluated again after every update. */
const MOST_ENTRIES = 30;

export interface Asked {
  readonly expression: string;
  readonly inside?: RecordKey;
}

export interface Entry {
  readonly id: number;
  readonly asked: Asked;
  /** The answer of one that ran into a limit. It would hold up every update, so it is not asked again unbidden. */
  readonly kept?: { readonly answer: ExpressionAnswer; readonly database: number };
}

export interface Entries {
  /** Newest first. */
  readonly entries: readonly Entry[];
  add(asked: Asked): void;
  keep(id: number, kept: Entry["kept"]): void;
  remove(id: number): void;
  clear(): void;
}

const NONE: readonly Entry[] = [];

/** Not a part of the place, since Back must not take an entry away. */
const useStored = create(() => ({ root: "", entries: NONE, count: 0 }));

/** What the console shows for the open root. It outlasts the panel, but not the window. */
export function useEntries(): Entries {
  const { root } = useDatabase().setup;
  const entries = useStored((stored) => (stored.root === root ? stored.entries : NONE));
  const change = (edit: (entries: readonly Entry[], id: number) => readonly Entry[]): void =>
    useStored.setState((stored) => ({
      root,
      entries: edit(stored.root === root ? stored.entries : NONE, stored.count),
      count: stored.count + 1,
    }));
  return {
    entries,
    add: (asked) => change((all, id) => [{ id, asked }, ...all].slice(0, MOST_ENTRIES)),
    keep: (id, kept) => change((all) => all.map((entry) => (entry.id === id ? { ...entry, kept } : entry))),
    remove: (id) => change((all) => all.filter((entry) => entry.id !== id)),
    clear: () => change(() => NONE),
  };
}
