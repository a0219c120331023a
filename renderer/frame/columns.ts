// How each job shares the window's width, in percent.
import type { Layout } from "react-resizable-panels";
import type { Arrangement, Job } from "../panes/arrangement.ts";

/** As stored, by job. The side pane has one width, which is in `columns`. */
type Sizes = Readonly<Record<string, Layout>>;

const SIDE = 18;
/** The record keeps its column when an explanation opens, so that the field which opened it stays under the pointer. */
const DEFAULTS: Record<Job, { readonly details: number; readonly lists?: number }> = {
  columns: { details: 45 },
  wideLists: { details: 35 },
  wideRecord: { details: 57 },
  explaining: { details: 45, lists: 17 },
  explainingFromLists: { details: 42, lists: 25 },
  story: { details: 39, lists: 19 },
};
/** What is left to the lists and to the explanation, whatever was stored. */
const LEAST = 12;

export function columnShares({ job, hasSide, hasExplanation }: Arrangement, sizes: Sizes): Layout {
  const wanted = { ...DEFAULTS[job], ...sizes[job] };
  const side = hasSide ? (sizes.columns?.side ?? SIDE) : 0;
  const rest = Math.max((hasExplanation ? 2 : 1) * LEAST, 100 - side - wanted.details);
  const lists = hasExplanation ? Math.min(wanted.lists ?? LEAST, rest - LEAST) : rest;
  return {
    ...(hasSide && { side }),
    lists,
    ...(hasExplanation && { explanation: rest - lists }),
    details: 100 - side - rest,
  };
}

/** What to store once a divider has been dragged. */
export function sizesWith({ side, lists, details }: Layout, job: Job, sizes: Sizes): Sizes {
  const changed: Sizes = { ...sizes, [job]: { ...sizes[job], lists, details } };
  return side === undefined ? changed : { ...changed, columns: { ...changed.columns, side } };
}
