import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { expect, onTestFinished, test, vi } from "vitest";
import { joinQuestions, question } from "../../engine/inspect/question.ts";
import { LANGUAGES } from "../../engine/languages.ts";
import { loadQuestions } from "../../engine/questions.ts";
import { LiveLoad } from "../../engine/session/threads/live-load.ts";
import { temporaryFolder } from "../electron/temporary-folder.ts";

const anything = question(v.object({}), () => 0);

test("two questions of one name are an error", () => {
  expect(joinQuestions({ one: anything }, { two: anything })).toEqual({ one: anything, two: anything });
  expect(() => joinQuestions({ one: anything }, { two: anything, one: anything })).toThrow("named 'one'");
});

test.each(["search", "sourceText", "fieldWrites"])("a language cannot take over the question %s", async (name) => {
  const spy = vi.spyOn(LANGUAGES[1], "questions").mockResolvedValue({ [name]: anything });
  onTestFinished(() => spy.mockRestore());
  await expect(loadQuestions()).rejects.toThrow(`Two questions are named '${name}'`);
});

test("no two languages share a name or an extension", () => {
  const all = LANGUAGES.flatMap(({ name, extensions }) => [name, ...extensions]);
  expect([...new Set(all)]).toEqual(all);
});

test.each([
  ["the limit on memory", "foreach i = 0...50000 in def d#i;", -Infinity, true],
  ["another limit", "def d { bits<100000> wide; }", Infinity, false],
])("a load stopped by %s says whether it ran out of memory", async (_, text, memoryBytes, ranOutOfMemory) => {
  const path = join(temporaryFolder(), "main.td");
  writeFileSync(path, text);
  const load = new LiveLoad({ path }, () => {});
  const summary = await load.load(memoryBytes, () => {});
  expect(load.database.context.diagnostics.all).toMatchObject([{ code: "limit" }]);
  expect(summary.ranOutOfMemory).toBe(ranOutOfMemory);
});
