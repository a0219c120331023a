import { useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { SourceTarget } from "../state/place.ts";
import { useServices } from "../state/services.ts";
import { useDatabase } from "../state/use-session.ts";
import { Documents, type SourceDocument } from "./documents.ts";

export interface Shown {
  readonly target: SourceTarget;
  /** Tells one request to show a place from the next. A reload keeps it. */
  readonly visit: string;
  readonly document?: SourceDocument;
  readonly error?: string;
}

/** The last place whose text and colours have come, so that the pane never shows a place half drawn. */
export function useShown(target: SourceTarget): Shown | undefined {
  const { bridge, places } = useServices();
  const { id } = useDatabase();
  const documents = useMemo(() => new Documents(bridge, id), [bridge, id]);
  const visits = useStore(places, (state) => state.sourceVisits);
  const [shown, setShown] = useState<Shown>();
  useEffect(() => {
    let isWanted = true;
    const visit = JSON.stringify([target, visits]);
    void documents.open(target.file).then(async (opened) => {
      if (isWanted && typeof opened === "object") await opened.colour(target.line, target.line);
      if (!isWanted || opened === undefined) return;
      setShown(typeof opened === "string" ? { target, visit, error: opened } : { target, visit, document: opened });
    });
    return () => void (isWanted = false);
  }, [documents, target, visits]);
  return shown;
}
