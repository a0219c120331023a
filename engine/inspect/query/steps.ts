import type { Work } from "../database.ts";

/** Visits 0 to `count`, pausing after every `batch` so that other questions get their turn. */
export function* inSteps(count: number, batch: number, visit: (index: number) => void): Work<void> {
  for (let start = 0; start < count; start += batch) {
    if (start > 0) yield start / count;
    visitRange(start, Math.min(count, start + batch), visit);
  }
}

/** Reports the progress of one part of a longer job. */
export function* stage<Result>(from: number, to: number, work: Work<Result>): Work<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}

function visitRange(start: number, end: number, visit: (index: number) => void): void {
  for (let index = start; index < end; index++) visit(index);
}
