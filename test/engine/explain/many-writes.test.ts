import { expect, test } from "vitest";
import { ask, def, open, plain, stepsOf } from "./ask.ts";

const COUNT = 8_000;
const lets = Array.from({ length: COUNT }, (_, index) => `let f = !add(g, ${index});\n`).join("");
const database = open(`def R { int g = 1; int f;\n${lets}}\n`);
const subject = { record: def("R"), field: "f" };

test("the writes of a field come a page at a time, the winner first", () => {
  const first = ask(database, "writePage", { ...subject, page: 0 });
  expect(first).toMatchObject({ total: COUNT + 1, pageCount: 201, start: 0 });
  expect(first.writes).toHaveLength(40);
  expect(first.writes.slice(0, 2)).toMatchObject([
    { wins: true, text: "!add(g, 7999)" },
    { wins: false, text: "!add(g, 7998)" },
  ]);
  const last = ask(database, "writePage", { ...subject, page: 999 });
  expect(last).toMatchObject({ page: 200, start: COUNT, writes: [{ text: "?", isEarliest: true }] });
});

test("the replaced writes are one step, which opens into every one of them", () => {
  const { rows } = ask(database, "stepRows", { ...subject, open: [], all: false, whole: false });
  expect(rows.map(({ title }) => title).slice(0, 3)).toEqual(["int f", "7999 writes of f", "f = !add(g, 7999)"]);
  expect(rows[1]).toMatchObject({ isOverridden: true, expanded: false, firstNested: { key: "1.0" } });

  const steps = (...path: number[]) => stepsOf(database, def("R"), "f", path);
  expect(plain(steps().at(-1).after)).toBe("8000");
  expect(steps(1)).toHaveLength(80);
  expect(steps(1, 79).map(({ title }) => title)).toEqual(
    Array.from({ length: 99 }, (_, index) => `f = !add(g, ${7900 + index})`),
  );
  for (const level of [steps(), steps(1), steps(1, 3)])
    expect(level.slice(1).map(({ before }) => plain(before))).toEqual(
      level.slice(0, -1).map(({ after }) => plain(after)),
    );
});

test("writes that the value still holds are not folded away", () => {
  const appended = open(`def R { list<int> l = [];\n${"let append l = [1];\n".repeat(150)}}`);
  expect(stepsOf(appended, def("R"), "l").filter(({ kind }) => kind === "let")).toHaveLength(150);
});
