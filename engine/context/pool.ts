/** What a uniquing pool or name table shows of itself. */
export interface Pool {
  readonly name: string;
  readonly size: number;
  /** How often an entry was asked for. Those that made no new entry are hits. */
  readonly requests: number;
  /** Entries `start` to `end`, as display text, in a stable order. */
  describe(start: number, end: number): string[];
}
