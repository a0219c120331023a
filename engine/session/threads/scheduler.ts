import type { Work } from "../../inspect/database.ts";

const SLICE_MS = 8;

export interface Job {
  readonly work: Work<unknown>;
  onProgress(fraction: number): void;
  onDone(result: unknown): void;
  onError(error: unknown): void;
}

/** Gives each job a short turn, and reads messages between turns, so that a quick question never waits for a slow one. */
export class Scheduler {
  private readonly jobs = new Map<number, Job>();
  private isScheduled = false;

  start(id: number, job: Job): void {
    this.takeTurn(id, job);
  }

  cancel(id: number): void {
    this.jobs.get(id)?.work.return(undefined);
    this.jobs.delete(id);
  }

  private takeTurn(id: number, job: Job): void {
    this.jobs.delete(id);
    try {
      const end = performance.now() + SLICE_MS;
      let step = job.work.next();
      while (!step.done && performance.now() < end) step = job.work.next();
      if (step.done) {
        job.onDone(step.value);
      } else {
        job.onProgress(step.value);
        // A map keeps the order of insertion, so this is the back of the queue.
        this.jobs.set(id, job);
      }
    } catch (error) {
      job.onError(error);
    }
    this.scheduleNext();
  }

  private scheduleNext(): void {
    if (this.isScheduled || this.jobs.size === 0) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      const [next] = this.jobs;
      if (next) this.takeTurn(...next);
    });
  }
}
