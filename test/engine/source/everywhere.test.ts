import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { referencesAt } from "../../../engine/inspect/source/names.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { open } from "./open.ts";

const REJECTED = join(import.meta.dirname, "../../cases/reject");

/** Asks about every word of a program, and gives the number that were names. */
function askEverywhere(text: Buffer) {
  const { source, database, ask, linesOf } = open({ "main.td": text }, { errors: "any" });
  const lines = linesOf("main.td");
  const textAt = ({ line, character, endCharacter }) => lines[line - 1].slice(character, endCharacter);
  const last = database.model.defs.at(-1);
  const record = last && { kind: "def", name: database.model.nameOf(last) };
  const infos = lines
    .flatMap((line, index) =>
      [...line.matchAll(/\w+/g)].map((word) => ({ file: "main.td", line: index + 1, character: word.index })),
    )
    .map((at) => ask("nameInfo", { at, record }))
    .filter((info) => info !== undefined && info.kind !== "file");
  for (const { kind, name, location, definition } of infos) {
    expect(textAt(location)).toBe(name);
    if (kind !== "def" && kind !== "NAME") expect(textAt(definition)).toBe(name);
    expect(referencesAt(source, database, location)).toContainEqual(location);
  }
  for (const note of ask("sourceNotes", { file: "main.td", count: 1_000 })) {
    if (note.kind === "made") expect(ask("madeDefs", { at: note.location }).total).toBe(note.count);
  }
  for (const symbol of ask("symbolNames")) expect(textAt(ask("symbolPage", symbol).location)).toBe(symbol.name);
  return infos.length;
}

test.each([1, 2, 3, 4, 5, 6])("every name of generated program %i is among its own references", (seed) => {
  expect(askEverywhere(Buffer.from(generateProgram(seed), "latin1"))).toBeGreaterThan(20);
});

test("so is every name before an error", () => {
  const names = readdirSync(REJECTED)
    .filter((file) => file.endsWith(".td"))
    .map((file) => askEverywhere(readFileSync(join(REJECTED, file))));
  expect(names.reduce((sum, count) => sum + count)).toBeGreaterThan(50);
});
