import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import type { RootOutcome, RootTask } from "../../../engine/project/root-task.ts";
import { sweep, type RootThread, type SweepProgress } from "../../../engine/project/sweep.ts";

const tasksFor = (...roots: string[]): RootTask[] =>
  roots.map((root) => ({ root, request: { path: "." }, discovery: true, question: "any", args: undefined }));

/** The root `big` needs all the memory, and leaves its thread full. */
function fakeThreads() {
  const seen = { started: 0, living: 0, running: 0, mostRunning: 0, roots: [] as string[] };
  const startThread = (): RootThread => {
    seen.started++;
    seen.living++;
    const thread = {
      heapBytes: 0,
      async run({ root }: RootTask): Promise<RootOutcome> {
        seen.roots.push(root);
        seen.mostRunning = Math.max(seen.mostRunning, ++seen.running);
        await setImmediate();
        seen.running--;
        if (root === "big") thread.heapBytes = 2 ** 31;
        if (root === "huge" || (root === "big" && seen.living > 1))
          return { failure: { root, message: "no room", errors: 1, ranOutOfMemory: true }, files: [] };
        return { root, part: root, files: [] };
      },
      stop: async () => void seen.living--,
    };
    return thread;
  };
  return { seen, startThread, threadCount: 2 };
}

const results = (outcomes: RootOutcome[]): unknown[] => outcomes.map((each) => (each.failure ? "failed" : each.part));

test("loads in parallel on threads that it reuses, reports progress, and leaves none behind", async () => {
  const host = fakeThreads();
  const steps: SweepProgress[] = [];
  const outcomes = await sweep(tasksFor("a", "b", "c", "d", "e"), { ...host, onProgress: (step) => steps.push(step) });
  expect(results(outcomes)).toEqual(["a", "b", "c", "d", "e"]);
  expect(host.seen).toMatchObject({ started: 2, living: 0, mostRunning: 2 });
  expect(steps).toContainEqual({ done: 0, total: 5, loading: ["a", "b"] });
  expect(steps.at(-1)).toEqual({ done: 5, total: 5, loading: [] });
});

test("tries a root alone that had no room beside others, and reports one that has none even so", async () => {
  const host = fakeThreads();
  expect(results(await sweep(tasksFor("big", "a", "huge", "b"), host))).toEqual(["big", "a", "failed", "b"]);
  expect(host.seen.roots.slice(-2)).toEqual(["big", "huge"]);
  expect(host.seen.living).toBe(0);
});

test("cancelling stops the threads at once, and starts no other root", async () => {
  const host = fakeThreads();
  const controller = new AbortController();
  const swept = sweep(tasksFor("a", "b", "c"), { ...host, signal: controller.signal });
  controller.abort();
  expect(host.seen.living).toBe(0);
  await expect(swept).rejects.toThrow("aborted");
  expect(host.seen.roots).toEqual(["a", "b"]);
});
