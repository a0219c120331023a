import type { Pool } from "../../context/pool.ts";
import { recordRef, type RecordRef } from "../browse/record-ref.ts";
import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { QuestionError } from "../question.ts";
import { filterWords, shortened } from "../text.ts";

export interface PoolSummary {
  readonly name: string;
  readonly entries: number;
  readonly requests: number;
  /** Requests that found their entry, and so made none. */
  readonly hits: number;
}

export interface PoolEntry {
  readonly index: number;
  readonly text: string;
  /** The node, where the entry is one. */
  readonly record: RecordRef | undefined;
}

export interface PoolPage {
  readonly total: number;
  readonly rows: readonly PoolEntry[];
}

export interface PoolRequest {
  readonly pool: string;
  /** Words that must all be in an entry's text, in any case. */
  readonly filter: string;
  readonly start: number;
  readonly count: number;
}

const MAX_TEXT = 2_000;
const BATCH = 512;

export function listPools({ context }: Database): PoolSummary[] {
  return context.pools.map(({ name, size, requests }) => ({
    name,
    entries: size,
    requests,
    hits: Math.max(0, requests - size),
  }));
}

export function* poolEntries(database: Database, { pool: name, filter, start, count }: PoolRequest): Work<PoolPage> {
  const pool = database.context.pools.find((candidate) => candidate.name === name);
  if (!pool) throw new QuestionError(`there is no pool named '${name}'`);
  const words = filterWords(filter);
  if (words.length === 0) {
    const texts = pool.describe(Math.min(start, pool.size), Math.min(start + count, pool.size));
    return { total: pool.size, rows: texts.map((text, offset) => entry(database, start + offset, text)) };
  }
  const matches = yield* database.index(recentMatches).get(JSON.stringify([name, words]), () => search(pool, words));
  const rows = matches
    .slice(start, start + count)
    .map((index) => entry(database, index, pool.describe(index, index + 1)[0]));
  return { total: matches.length, rows };
}

function* search(pool: Pool, words: readonly string[]): Work<number[]> {
  const matches: number[] = [];
  for (let start = 0; start < pool.size; start += BATCH) {
    if (start > 0) yield start / pool.size;
    pool.describe(start, Math.min(start + BATCH, pool.size)).forEach((text, offset) => {
      const lowered = text.toLowerCase();
      if (words.every((word) => lowered.includes(word))) matches.push(start + offset);
    });
  }
  return matches;
}

function entry({ language, model }: Database, index: number, text: string): PoolEntry {
  const def = language.can.uniquing ? model.findDef(/^\S+(?= = )/.exec(text)?.[0] ?? "") : undefined;
  return {
    index,
    text: shortened(text, MAX_TEXT),
    record: def && recordRef(model, def),
  };
}

function recentMatches(): Recent<number[]> {
  return new Recent(8);
}
