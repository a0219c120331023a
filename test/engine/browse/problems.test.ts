import { expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { ask } from "../table/databases.ts";

async function problemsOf(files: Record<string, string>) {
  const options = { reader: new MemoryReader(files), discovery: false };
  const { database } = await loadDatabase({ path: "/t/main.td", includeDirs: ["/t"] }, options);
  return ask(database, "problems", { start: 0, end: 10 }).rows;
}

test("errors come first, with their line and the includes that lead to it", async () => {
  const rows = await problemsOf({
    "/t/main.td": 'dump "first";\nclass C<int unused>;\ninclude "a.td"',
    "/t/a.td": '\ninclude "b.td"',
    "/t/b.td": "  def /* é */ D : Nowhere { }\r\n",
  });
  expect(rows.map((row) => row.severity)).toEqual(["error", "warning", "note"]);
  expect(rows[0].excerpt).toEqual(["def /* é */ D : ", "Nowhere", " { }"]);
  expect(rows[0].includedFrom.map(({ file, line }) => `${file}:${line}`)).toEqual(["/t/a.td:2", "/t/main.td:3"]);
});

test("the names of records in a message are links", async () => {
  const [{ text }] = await problemsOf({ "/t/main.td": "class Register; def D : Regster;" });
  expect(text.filter((part) => typeof part !== "string")).toEqual([{ kind: "class", name: "Register" }]);
});

test("a long line is cut around the fault", async () => {
  const [{ excerpt }] = await problemsOf({
    "/t/main.td": `defvar x = [${"1, ".repeat(500)}oops${", 2".repeat(500)}];`,
  });
  expect(excerpt).toEqual([expect.stringMatching(/^….{40}$/), "oops", expect.stringMatching(/^.{120}…$/)]);
});

test("a character that reverses text is marked in the line", async () => {
  const [{ excerpt }] = await problemsOf({ "/t/main.td": "/* \u202e */ def D : Nowhere;" });
  expect(excerpt).toEqual(["/* \ufffd */ def D : ", "Nowhere", ";"]);
});

test("a root that cannot be read is a problem without a place", async () => {
  expect(await problemsOf({})).toMatchObject([{ severity: "error", location: undefined, excerpt: undefined }]);
});
