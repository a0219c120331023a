import { expect, test } from "vitest";
import { ask, databaseOf, MODULE } from "../table/databases.ts";

const FILES = {
  "/target/main.td": `
    include "Formats.td"
    def add; def ADD : Inst; def ADD32rr : Inst; def VADDPSrr : Inst; def "v1.2" : Inst; def Inst;`,
  "/target/Formats.td": "class Inst { int Size = 0; int CodeSize = 0; }",
};

async function found(text: string, files: Record<string, string> = FILES) {
  return ask(await databaseOf(files), "search", { text }).records.map((match) => match.text);
}

test("the exact name comes first, in its own case", async () => {
  expect(await found("ADD")).toEqual(["ADD", "add", "ADD32rr", "VADDPSrr"]);
  expect((await found("add"))[0]).toBe("add");
});

test("a name that starts with the text comes before one with a word that does", async () => {
  const files = { "/target/main.td": "def WriteDiv; def DIV16rr; def DxIxV; def DIV8r;" };
  expect(await found("div", files)).toEqual(["DIV8r", "DIV16rr", "WriteDiv", "DxIxV"]);
});

test("letters may be scattered, and the matched ones are marked", async () => {
  const { records } = ask(await databaseOf(FILES), "search", { text: "vps" });
  expect(records).toMatchObject([{ text: "VADDPSrr", indexes: [0, 4, 5], parent: "Inst" }]);
  expect(await found("zzz")).toEqual([]);
});

test("a whole match is found among thousands of shorter scattered ones", async () => {
  const text = 'foreach i = 0...1999 in def "a_b_" # i; def a_long_name_with_ab_inside;';
  expect(await found("ab_ins", { "/target/main.td": text })).toEqual(["a_long_name_with_ab_inside"]);
  expect(await found("a_b_1999", { "/target/main.td": text })).toEqual(["a_b_1999"]);
});

test("a dot leads into fields, and a colon to a line", async () => {
  expect(await found("ADD.size")).toEqual(["ADD.Size", "ADD.CodeSize"]);
  const { files } = ask(await databaseOf(FILES), "search", { text: "lib/formats.td:12:3" });
  expect(files).toMatchObject([{ file: "/target/Formats.td", line: 12 }]);
});

test("a metadata node is found by its label", async () => {
  expect(await found("basic long", MODULE)).toEqual(['!3 DIBasicType "long"']);
});

test("a node's number comes before longer ones, also when the node was merged away", async () => {
  const files = {
    "/target/m.ll":
      '!named = !{!1, !2, !10, !20}\n!1 = !{!"a long text"}\n!2 = !{!"a long text"}\n!10 = !{}\n!20 = !{null}',
  };
  for (const text of ["!1", "!2"])
    expect(ask(await databaseOf(files), "search", { text }).records[0].record.name).toBe(text);
});

test("a name from the command line may hold dots, and prefers a def", async () => {
  const database = await databaseOf(FILES);
  const resolve = (text: string) => ask(database, "resolveName", { text });
  expect(resolve("v1.2")).toEqual({ record: { kind: "def", name: "v1.2" } });
  expect(resolve("v1.2.Size")).toEqual({ record: { kind: "def", name: "v1.2" }, field: "Size" });
  expect(resolve("Inst")).toEqual({ record: { kind: "def", name: "Inst" } });
  expect(resolve("class:Inst")).toEqual({ record: { kind: "class", name: "Inst" } });
  expect(resolve("Inst.Size")).toEqual({ record: { kind: "class", name: "Inst" }, field: "Size" });
  expect(() => resolve("ADD.Sise")).toThrow("'ADD' has no field named 'Sise'; did you mean 'Size'?");
});
