import type { Work } from "../../inspect/database.ts";

const SLICE_MS = 8;

export interface ScheduledWork {
  readonly work: Work<unknown>;
  onProgress(fraction: number): void;
  onDone(result: unknown): void;
  onError(error: unknown): void;
}

/** Gives each piece of work a short turn, and reads messages between turns, so that a quick question never waits for a slow one. */
export class Scheduler {
  private readonly waiting = new Map<number, ScheduledWork>();
  private isScheduled = false;

  start(id: number, scheduled: ScheduledWork): void {
    this.takeTurn(id, scheduled);
  }

  cancel(id: number): void {
    this.waiting.get(id)?.work.return(undefined);
    this.waiting.delete(id);
  }

  /** Gives the ids of the work that was under way. */
  cancelAll(): number[] {
    const ids = [...this.waiting.keys()];
    for (const id of ids) this.cancel(id);
    return ids;
  }

  private takeTurn(id: number, scheduled: ScheduledWork): void {
    this.waiting.delete(id);
    try {
      const end = performance.now() + SLICE_MS;
      let step = scheduled.work.next();
      while (!step.done && performance.now() < end) step = scheduled.work.next();
      if (step.done) {
        scheduled.onDone(step.value);
      } else {
        scheduled.onProgress(step.value);
        // A map keeps the order of insertion, so this is the back of the queue.
        this.waiting.set(id, scheduled);
      }
    } catch (error) {
      scheduled.onError(error);
    }
    this.scheduleNext();
  }

  private scheduleNext(): void {
    if (this.isScheduled || this.waiting.size === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      const [next] = this.waiting;
      if (next) this.takeTurn(...next);
    });
  }
}
