import type { ByteString } from "./bytes.ts";
import { Diagnostics, type Message } from "./diagnostics.ts";
import { measureMemory } from "./heap.ts";
import { DEFAULT_LIMITS, limitExceeded, type LimitName, type Limits } from "./limits.ts";
import type { Pool } from "./pool.ts";
import { Sources, type Position } from "./sources.ts";

export type ReadResult =
  | { readonly kind: "text"; readonly text: ByteString; readonly warning?: Message }
  | { readonly kind: "missing" }
  | { readonly kind: "refused"; readonly reason: Message };

/** Where a load gets its files: the disk, or memory. */
export interface FileReader {
  read(path: string, limits: Limits): ReadResult;
  /** The same string for every path that leads to one file. */
  identify(path: string): string;
}

export interface Progress {
  readonly file: string;
  readonly defs: number;
}

export interface ContextOptions {
  readonly reader: FileReader;
  readonly limits?: Partial<Limits>;
  readonly onProgress?: (progress: Progress) => void;
  /** Called after a load that ran out of stack, or whose values are too deep to print on an ordinary one. */
  readonly onTooDeep?: () => void;
  /** Keep what an update needs, where the language has them. That costs some time and memory. */
  readonly isUpdatable?: boolean;
}

/** What an update in place did. */
export interface UpdateReport {
  /** How many outermost statements there are, and how many of them it had to evaluate. */
  readonly statements: number;
  readonly evaluated: number;
  /** Whether the pools hold so much of earlier versions that a fresh load is worth its time. */
  readonly isCluttered: boolean;
}

/** Owns all the state of one load. Each language extends it with its pools and records. */
export abstract class Context {
  sources = new Sources();
  diagnostics = new Diagnostics();
  readonly limits: Limits;
  reader: FileReader;
  private onProgress: ContextOptions["onProgress"];
  private readonly heapAtStart = measureMemory().totalBytes;

  constructor(options: ContextOptions) {
    this.reader = options.reader;
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
    this.onProgress = options.onProgress;
  }

  abstract get pools(): readonly Pool[];

  /** Forgets the files and their faults, to read them anew. */
  protected restart(options: ContextOptions): void {
    this.sources = new Sources(this.sources);
    this.diagnostics = new Diagnostics();
    this.reader = options.reader;
    this.onProgress = options.onProgress;
  }

  refuse(limit: LimitName, position: Position): never {
    return this.diagnostics.stop(limitExceeded(this.limits, limit), position);
  }

  /** Reports progress and stops before the heap runs out. A reader calls it every few thousand things it makes. */
  checkpoint(position: Position, defs: number): void {
    if (defs > this.limits.records) this.refuse("records", position);
    const { totalBytes, spareBytes } = measureMemory();
    const usedBytes = totalBytes - this.heapAtStart;
    const memoryBytes = Math.min(this.limits.memoryBytes, Math.max(0, usedBytes + spareBytes));
    if (usedBytes > memoryBytes)
      this.diagnostics.stop(limitExceeded({ ...this.limits, memoryBytes }, "memoryBytes"), position);
    this.onProgress?.({ file: this.sources.fileAt(position).path, defs });
  }
}
