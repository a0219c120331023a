import { Binary } from "lucide-react";
import { useAnswer } from "../state/use-answer.ts";
import { useDecoding } from "../state/use-decoding.ts";
import { useNavigation } from "../state/use-place.ts";
import { useSession } from "../state/use-session.ts";
import { sentence } from "../widgets/format.ts";
import type { PaletteItem } from "./use-palette-items.ts";

const CANDIDATES_SHOWN = 4;
/** Bare hex needs a digit and some length, or every `add` would be a word. */
const LOOKS_ENCODED =
  /^(?:.*encoding:\s*)?[[{"]*(?:0[xb]|\\x|(?=.*\d)[\da-f]{4}|[\da-f]{2}[\s,])[\da-fx\\_'\s,\]}"]+$/i;
/** Less than this may as well be a part of a name, such as the number of an anonymous def. */
const IS_ENCODED = /0[xb]|\\x|[\s,]|[\da-f]{8}/i;

/** For a pasted word or bytes: each instruction that it may be, or else the way to the nearest misses. */
export function useDecodeItems(text: string): { items: PaletteItem[]; pending: boolean } {
  const [{ order }, showDecoding] = useDecoding();
  const { select } = useNavigation();
  const applies = useSession(({ database }) => database?.can.encodings === true) && LOOKS_ENCODED.test(text);
  const { answer, error, pending } = useAnswer("decode", applies ? { text, order } : undefined);
  if (!applies || pending) return { items: [], pending };
  // Below a def of exactly this name, as hex can spell one.
  const item = { icon: Binary, kind: "decode", indexes: [], score: IS_ENCODED.test(text) ? 0.999 : 0 };
  const show = (): void => showDecoding({ text });
  const items = (answer?.candidates ?? [])
    .slice(0, CANDIDATES_SHOWN)
    .map(({ record, assembly, order }, index): PaletteItem => ({
      ...item,
      id: `decode ${index}`,
      text: record.name,
      detail: order === undefined ? assembly : `${assembly} (${order}-endian)`,
      run() {
        show();
        select(record, { replace: true });
      },
    }));
  if (items.length > 0) return { items, pending };
  const detail = error === undefined ? "No instruction matches; show the nearest" : sentence(error);
  return {
    items: [
      {
        ...item,
        id: "decode",
        text,
        detail,
        score: error === undefined || /^0x/i.test(text) ? item.score : 0,
        run: show,
      },
    ],
    pending,
  };
}
