import { useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { SourceValues } from "../../../engine/tablegen/inspect/expression/answers.ts";
import type { SourceTarget } from "../../state/place.ts";
import { useServices } from "../../state/services.ts";
import { useIsCarried } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Documents, type Opened } from "./documents.ts";
import type { SourceDocument } from "./source-document.ts";
import { useValuesIn } from "./use-values.ts";

export interface Shown {
  readonly target: SourceTarget;
  /** Tells one request to show a place from the next. An update keeps it, even if it moves the place. */
  readonly visit: number;
  readonly document?: SourceDocument;
  readonly error?: string;
}

interface ShownWithValues {
  readonly shown: Shown | undefined;
  readonly values: SourceValues | undefined;
}

/** A place and the selected def's values in it take over from the last ones together, so that the pane is drawn once. */
export function useShownWithValues(target: SourceTarget, isLeaving: boolean): ShownWithValues {
  const shown = useShown(target);
  const { values, pending } = useValuesIn(isLeaving ? undefined : target.file);
  const [whole, setWhole] = useState<ShownWithValues>({ shown, values: undefined });
  const isWhole = !isLeaving && !pending && shown?.target.file === target.file;
  if (isWhole && (shown !== whole.shown || values !== whole.values)) setWhole({ shown, values });
  return whole;
}

/** The last place whose text, colours and notes have come. */
function useShown(target: SourceTarget): Shown | undefined {
  const { bridge } = useServices();
  const { id } = useDatabase();
  const documents = useMemo(() => new Documents(bridge, id), [bridge, id]);
  const visit = useVisit(target);
  const [shown, setShown] = useState<Shown>();
  // A place that needs no request is painted together with the panel that led to it.
  const atHand = documents.peek(target);
  const isOnShow =
    atHand !== undefined &&
    shown?.visit === visit &&
    JSON.stringify(shown.target) === JSON.stringify(target) &&
    (shown.document ?? shown.error) === atHand;
  if (atHand !== undefined && !isOnShow) setShown(shownOf(target, visit, atHand));
  useEffect(() => {
    if (isOnShow) return;
    let isWanted = true;
    void documents.open(target).then((opened) => {
      if (isWanted && opened !== undefined) setShown(shownOf(target, visit, opened));
    });
    return () => void (isWanted = false);
  }, [documents, target, visit, isOnShow]);
  return shown;
}

function useVisit(target: SourceTarget): number {
  const request = JSON.stringify([target, useStore(useServices().places, (state) => state.sourceVisits)]);
  const isCarried = useIsCarried();
  const [last, setLast] = useState({ request, visit: 0 });
  const visit = request === last.request || isCarried ? last.visit : last.visit + 1;
  if (request !== last.request) setLast({ request, visit });
  return visit;
}

function shownOf(target: SourceTarget, visit: number, opened: Opened): Shown {
  return typeof opened === "string" ? { target, visit, error: opened } : { target, visit, document: opened };
}
