import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Scheduler } from "../../../engine/session/threads/scheduler.ts";
import type { Work } from "../../../engine/inspect/database.ts";

const jobOf = (work: Work<unknown>) => ({ work, onProgress: vi.fn(), onDone: vi.fn(), onError: vi.fn() });

function* until(isDone: () => boolean, onEnd = () => {}) {
  try {
    while (!isDone()) yield 0.5;
    return "done";
  } finally {
    onEnd();
  }
}

test("a quick job is answered while a slow one runs, and the slow one still ends", async () => {
  const scheduler = new Scheduler();
  const quick = jobOf(until(() => true));
  const slow = jobOf(until(() => quick.onDone.mock.calls.length > 0));
  scheduler.start(1, slow);
  await setImmediate();
  scheduler.start(2, quick);
  expect(quick.onDone).toHaveBeenCalledWith("done");
  expect(slow.onProgress).toHaveBeenCalledWith(0.5);
  await expect.poll(() => slow.onDone.mock.calls).toEqual([["done"]]);
});

test("a cancelled job is unwound and gets no more turns", async () => {
  const scheduler = new Scheduler();
  const onEnd = vi.fn();
  const job = jobOf(until(() => false, onEnd));
  scheduler.start(1, job);
  scheduler.cancel(1);
  await setImmediate();
  expect(onEnd).toHaveBeenCalledOnce();
  expect(job.onProgress).toHaveBeenCalledOnce();
  expect(job.onDone).not.toHaveBeenCalled();
});

test("a job that throws does not stop the others", async () => {
  const scheduler = new Scheduler();
  const failing = jobOf(until(() => expect.fail("broken")));
  const other = jobOf(until(() => failing.onError.mock.calls.length > 0));
  scheduler.start(1, other);
  scheduler.start(2, failing);
  await expect.poll(() => other.onDone.mock.calls).toEqual([["done"]]);
});
