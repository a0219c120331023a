import { expect, test } from "vitest";
import { LineCache } from "../../renderer/panels/source/line-cache.ts";

function setUp() {
  const asked: string[] = [];
  const cache = new LineCache(async (first, count) => {
    asked.push(`${first}-${first + count - 1}`);
    return Array.from({ length: count }, (_, index) => `line ${first + index}`);
  });
  return { asked, cache };
}

test("each line has its own entry, once it has been fetched", async () => {
  const { cache } = setUp();
  const fetched = cache.fetch({ first: -5, last: 45 });
  expect(cache.has({ first: 1, last: 45 })).toBe(false);
  await fetched;
  expect(cache.has({ first: 1, last: 45 })).toBe(true);
  expect([1, 20, 21, 45, 500].map((line) => cache.at(line))).toEqual([
    "line 1",
    "line 20",
    "line 21",
    "line 45",
    undefined,
  ]);
});

test("no line is asked for twice, even while its request is under way", async () => {
  const { asked, cache } = setUp();
  await Promise.all([cache.fetch({ first: 45, last: 70 }), cache.fetch({ first: 1, last: 120 })]);
  expect(asked).toEqual(["41-80", "1-40", "81-120"]);
});

test("no request is for more lines than the engine gives", async () => {
  const { asked, cache } = setUp();
  await cache.fetch({ first: 1, last: 1_500 });
  expect(asked).toEqual(["1-1000", "1001-1500"]);
});
