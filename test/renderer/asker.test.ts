import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Bridge, Reply } from "../../electron/contract.ts";
import { Asker } from "../../renderer/state/asker.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const sent: { text: string; isCancelled: boolean; answer: () => Promise<unknown> }[] = [];
  const ask = (_name: string, { text }: { text: string }) => {
    let resolve: (reply: Reply) => void;
    const reply = new Promise<Reply>((settle) => (resolve = settle));
    const answer = () => (resolve({ kind: "answer", answer: text.toUpperCase() }), vi.advanceTimersByTimeAsync(0));
    const request = { text, isCancelled: false, answer };
    sent.push(request);
    return { reply, cancel: () => (request.isCancelled = true) };
  };
  const asker = new Asker({ ask } as unknown as Bridge);
  const keyOf = (text: string) => JSON.stringify({ name: "search", args: { text }, database: 1 });
  const watch = (text: string) => asker.watch(keyOf(text), () => {});
  return { sent, asker, keyOf, watch, replyTo: (text: string) => asker.outcomeOf(keyOf(text))?.reply };
}

test("panels that ask the same share one request, which lasts until the last leaves", async () => {
  const { sent, watch } = setUp();
  const [first, second] = [watch("a"), watch("a")];
  first();
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toMatchObject([{ text: "a", isCancelled: false }]);
  second();
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toMatchObject([{ text: "a", isCancelled: true }]);
});

test("a request that one panel leaves as another takes it up goes on", async () => {
  const { sent, watch } = setUp();
  watch("a")();
  watch("a");
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toMatchObject([{ text: "a", isCancelled: false }]);
});

test("the reply to a request that was left is dropped, also when the same is asked again", async () => {
  const { sent, watch, replyTo } = setUp();
  watch("a")();
  await vi.advanceTimersByTimeAsync(0);
  watch("a");
  await sent[0].answer();
  expect(replyTo("a")).toBeUndefined();
  await sent[1].answer();
  expect(replyTo("a")).toEqual({ kind: "answer", answer: "A" });
});

test("replies to requests made together arrive together", async () => {
  const { sent, watch, replyTo } = setUp();
  ["a", "b"].forEach(watch);
  await sent[0].answer();
  expect(replyTo("a")).toBeUndefined();
  await sent[1].answer();
  expect([replyTo("a")?.kind, replyTo("b")?.kind]).toEqual(["answer", "answer"]);
});

test("a slow request holds the others only for a moment, and can be cancelled and tried again", async () => {
  const { sent, asker, keyOf, watch, replyTo } = setUp();
  ["quick", "slow"].forEach(watch);
  await sent[0].answer();
  await vi.advanceTimersByTimeAsync(50);
  expect(replyTo("quick")?.kind).toBe("answer");

  asker.cancel(keyOf("slow"));
  await sent[1].answer();
  expect([sent[1].isCancelled, replyTo("slow")]).toEqual([true, { kind: "cancelled" }]);
  asker.retry(keyOf("slow"));
  expect(replyTo("slow")).toBeUndefined();
  await sent[2].answer();
  expect(replyTo("slow")).toEqual({ kind: "answer", answer: "SLOW" });
});
