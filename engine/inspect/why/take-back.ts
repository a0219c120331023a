// The new side with some of its edits taken back, evaluated.
import type { ByteString } from "../../context/bytes.ts";
import { withoutHidden, type Diff } from "../compare/diff.ts";
import { diffSince, markState, type EarlierState } from "../compare/earlier-state.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import type { Edit, Edits, Stretch } from "./edits.ts";
import type { CauseModel, LoadInputs, Variant } from "./model.ts";

/** In defs that are evaluated: a few loads of the largest target. Time would give another answer on each run. */
const MOST_WORK = 600_000;
/** What an update costs that evaluates nothing, as a share of a load, and then at least. */
const IDLE_SHARE = 0.05;
const LEAST_WORK = 4_000;

/** The difference from the new side, or why there is none to tell. */
export type Outcome = Diff | "fails" | "unknown";

/** A database to try things on. Whoever keeps it spares the next search a load. */
export interface Workbench {
  spare?: Database;
  /** For a thread that has other questions to answer: how long a load may go on at a time. */
  readonly turnMs?: number;
}

export class TakeBack {
  private work = 0;
  private database: Database | undefined;
  private whole: EarlierState | undefined;

  constructor(
    private readonly diff: Diff,
    private readonly edits: Edits,
    private readonly databases: readonly [old: Database, current: Database],
    private readonly model: CauseModel,
    private readonly workbench: Workbench,
  ) {}

  get isSpent(): boolean {
    return this.work > MOST_WORK || this.databases[1].context.diagnostics.errorCount > 0;
  }

  /** Compares as the diff did, from the new side to what is left of it. */
  *without(taken: readonly Edit[]): Work<Outcome> {
    if (this.isSpent) return "unknown";
    if (!this.whole) {
      // Another search may run between our turns.
      [this.database, this.workbench.spare] = [this.workbench.spare, undefined];
      const database = yield* this.evaluate([]);
      if (database.context.diagnostics.errorCount > 0) return this.giveUp();
      this.whole = markState(database);
      this.work = 0;
      yield 0;
    }
    const database = yield* this.evaluate(taken);
    yield 0;
    const { all, errorCount } = database.context.diagnostics;
    if (all.some(({ limit }) => limit !== undefined)) return this.giveUp();
    if (errorCount > 0) return "fails";
    const { options } = this.diff;
    return withoutHidden(yield* diffSince(this.whole, database, options), options);
  }

  close(): void {
    if (this.database) this.workbench.spare = this.database;
  }

  private giveUp(): Outcome {
    [this.work, this.database] = [Infinity, undefined];
    return "unknown";
  }

  private *evaluate(taken: readonly Edit[]): Work<Database> {
    const like = this.databases[1];
    const { turnMs = Infinity } = this.workbench;
    const { database, share } = yield* this.model.evaluate(this.variantWithout(taken), like, this.database, turnMs);
    this.work += Math.max(LEAST_WORK, (IDLE_SHARE + share) * like.model.defs.length);
    return (this.database = database);
  }

  private variantWithout(taken: readonly Edit[]): Variant {
    const [old, current] = this.databases.map(({ model }) => model.inputs?.() as LoadInputs);
    const newPaths = new Map(
      this.edits.pairs.flatMap(([before = [], after]) =>
        after ? before.map(({ path }) => [path, after[0].path]) : [],
      ),
    );
    const hunks = new Map<string, Hunk[]>();
    for (const { kind, hunks: own } of taken) {
      for (const [before, after] of own) {
        // Lines that only the new side reads are taken back by leaving them out.
        const isLeftOut = !before || (kind === "switched" && before.words.length === 0);
        if (after) append(hunks, after.file.path, { place: after, text: isLeftOut ? "" : textOf(before) });
      }
    }
    const texts = new Map<string, ByteString>();
    for (const [, readings = []] of this.edits.pairs) {
      const own = hunks.get(readings.at(0)?.path ?? "");
      if (own) for (const { path } of readings) texts.set(path, patched(own));
    }
    const files = old.files.map((file) => ({ ...file, path: newPaths.get(file.path) ?? file.path }));
    return { inputs: current, texts, formerFiles: files };
  }
}

interface Hunk {
  readonly place: Stretch;
  readonly text: ByteString;
}

function patched(hunks: readonly Hunk[]): ByteString {
  const { file } = hunks[0].place;
  let text = "";
  let line = 1;
  for (const hunk of hunks.toSorted((left, right) => left.place.line - right.place.line)) {
    text += textOf({ file, line, count: hunk.place.line - line }) + hunk.text;
    line = hunk.place.line + hunk.place.count;
  }
  return text + textOf({ file, line, count: Infinity });
}

/** With a line end, even where the file lacks its last. */
export function textOf({ file, line, count }: Omit<Stretch, "words">): ByteString {
  const offsetOf = (at: number): number => (at > file.lineCount ? file.text.length : file.lineStart(at) - file.base);
  const text = file.text.slice(offsetOf(line), offsetOf(line + count));
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
