// How the window's width is shared, in percent. The record and the source keep their column when an explanation opens
// or closes, so that the field which opened it stays under the pointer.
import type { Layout } from "react-resizable-panels";
import type { Arrangement } from "../panes/arrangement.ts";

/** As stored: `columns` is for browsing, and `explaining` has the share of the lists beside an explanation. */
type Sizes = Readonly<Record<string, Layout>>;

const DEFAULT = { side: 18, details: 42, narrowLists: 18, wideLists: 26 };
/** What is left to the lists and to the explanation, whatever was stored. */
const LEAST = 12;

export function columnShares(arrangement: Arrangement, sizes: Sizes): Layout {
  const { hasSide, hasExplanation } = arrangement;
  const side = hasSide ? (sizes.columns?.side ?? DEFAULT.side) : 0;
  const rest = Math.max(2 * LEAST, 100 - side - (sizes.columns?.details ?? DEFAULT.details));
  const key = listsKey(arrangement);
  const lists = hasExplanation ? Math.min(sizes.explaining?.[key] ?? DEFAULT[key], rest - LEAST) : rest;
  return {
    ...(hasSide && { side }),
    lists,
    ...(hasExplanation && { explanation: rest - lists }),
    details: 100 - side - rest,
  };
}

/** What to store once a divider has been dragged. */
export function sizesWith(shares: Layout, arrangement: Arrangement, sizes: Sizes): Sizes {
  const { details, lists, side = sizes.columns?.side ?? DEFAULT.side } = shares;
  return {
    ...sizes,
    columns: { side, lists: 100 - side - details, details },
    ...(arrangement.hasExplanation && { explaining: { ...sizes.explaining, [listsKey(arrangement)]: lists } }),
  };
}

function listsKey({ areListsNarrow }: Arrangement): "narrowLists" | "wideLists" {
  return areListsNarrow ? "narrowLists" : "wideLists";
}
