import { FileCode, Tag } from "lucide-react";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useSession } from "../state/use-session.ts";
import { placeOf } from "../widgets/format.ts";
import { displayName } from "../widgets/links.tsx";
import type { PaletteItem } from "./use-palette-items.ts";

/** The defs that go by a text outside TableGen, or that a pasted error is about. */
export function useSpelledItems(text: string): { items: PaletteItem[]; pending: boolean } {
  const { select, showSource } = useNavigation();
  // The palette also opens on the welcome screen, where there is no database.
  const hasMeaning = useSession(({ database }) => database?.can.meaning === true);
  const { answer, pending } = useAnswer("searchSpelled", hasMeaning && text !== "" ? { text } : undefined);
  const place = answer?.place;
  const items = (answer?.matches ?? []).map(({ record, ...match }): PaletteItem => ({
    ...match,
    id: `spelled ${record.kind} ${record.name}`,
    icon: Tag,
    detail: place ? record.label : displayName(record),
    run: () => select(record, place && { source: place }),
  }));
  if (place) {
    const run = (): void => showSource(place);
    items.push({ id: "error line", icon: FileCode, kind: "file", text: placeOf(place), indexes: [], score: 0.99, run });
  }
  return { items, pending };
}
