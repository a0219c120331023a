/** Lines are asked for in multiples of this, so that most scrolling asks nothing. */
const BLOCK_LINES = 20;
/** The most that the engine gives at once. */
const MAX_BLOCKS = 50;

/** `first` and `last` count from 1, and both are included. */
export interface Lines {
  readonly first: number;
  readonly last: number;
}

/** Gives one entry for each of `count` lines. It may leave out those that have nothing. No list means no answer. */
export type AskLines<Entry> = (first: number, count: number) => Promise<readonly (Entry | undefined)[] | undefined>;

/** What the engine has said about the lines of one file. No line is asked about twice. */
export class LineCache<Entry> {
  private readonly blocks = new Map<number, readonly (Entry | undefined)[]>();
  private readonly requests = new Map<number, Promise<void>>();

  constructor(private readonly ask: AskLines<Entry>) {}

  at(line: number): Entry | undefined {
    return this.blocks.get(blockOf(line))?.[(line - 1) % BLOCK_LINES];
  }

  has(lines: Lines): boolean {
    return blocksOf(lines).every((block) => this.blocks.has(block));
  }

  /** Asks for each stretch of missing lines in one request. */
  async fetch(lines: Lines): Promise<void> {
    const blocks = blocksOf(lines);
    for (const [at, block] of blocks.entries()) {
      if (this.requests.has(block)) continue;
      const rest = blocks.slice(at, at + MAX_BLOCKS);
      const known = rest.findIndex((other) => this.requests.has(other));
      this.request(known < 0 ? rest : rest.slice(0, known));
    }
    await Promise.all(blocks.map((block) => this.requests.get(block)));
  }

  private request(blocks: readonly number[]): void {
    const request = this.ask(blocks[0] * BLOCK_LINES + 1, blocks.length * BLOCK_LINES).then((entries) => {
      if (!entries) return;
      for (const [at, block] of blocks.entries())
        this.blocks.set(block, entries.slice(at * BLOCK_LINES, (at + 1) * BLOCK_LINES));
    });
    for (const block of blocks) this.requests.set(block, request);
  }
}

function blockOf(line: number): number {
  return Math.floor((Math.max(line, 1) - 1) / BLOCK_LINES);
}

function blocksOf({ first, last }: Lines): number[] {
  return Array.from({ length: blockOf(last) - blockOf(first) + 1 }, (_, at) => blockOf(first) + at);
}
