import type { Site } from "./pass.ts";
import type { Int64 } from "../values/int64.ts";

// One fold can go through millions of items, and a loop can repeat it, so its work counts toward the load's rounds.

/** About as long as one round of `!foreach` takes. */
const ITEMS_IN_ROUND = 4;
const BYTES_IN_ROUND = 64;

/** Copying a statement of a loop or multiclass takes about this many times as long. */
export const ROUNDS_IN_COPY = 8;

export function countItems({ env, record }: Site, count: number): void {
  if (count >= ITEMS_IN_ROUND) env.countRound(record, Math.floor(count / ITEMS_IN_ROUND));
}

export function countBytes({ env, record }: Site, count: number): void {
  if (count >= BYTES_IN_ROUND) env.countRound(record, Math.floor(count / BYTES_IN_ROUND));
}

/** Before a list or dag of that length is made. */
export function allowList(site: Site, length: Int64): void {
  if (length > site.env.limits.listLength) site.env.exceed("listLength", site.record);
  if (length > 0) countItems(site, Number(length));
}

/** Before a string of that length is made. */
export function allowString(site: Site, length: number): void {
  if (length > site.env.limits.stringBytes) site.env.exceed("stringBytes", site.record);
  countBytes(site, length);
}
