import * as v from "valibot";
import type { MoveOptions } from "./place-store.ts";
import { useServices } from "./services.ts";
import { usePlace } from "./use-place.ts";

const decodingSchema = v.object({
  /** A word, bytes, or a range of opcodes. */
  text: v.string(),
  by: v.optional(v.string()),
  width: v.optional(v.number()),
  namespace: v.optional(v.string()),
  order: v.optional(v.picklist(["little", "big", "mixed"])),
});

/** What the Decode tab shows. */
export type Decoding = v.InferOutput<typeof decodingSchema>;

const NOTHING: Decoding = { text: "" };

/** The function changes a part of it, and shows the tab. */
export function useDecoding(): [Decoding, (change: Partial<Decoding>, options?: MoveOptions) => void] {
  const { places } = useServices();
  const decoding = usePlace(({ details }) => (v.is(decodingSchema, details.decoding) ? details.decoding : NOTHING));
  const change = (part: Partial<Decoding>, options?: MoveOptions): void => {
    const { place, navigation } = places.getState();
    navigation.go({ listTab: "decode", details: { ...place.details, decoding: { ...decoding, ...part } } }, options);
  };
  return [decoding, change];
}
