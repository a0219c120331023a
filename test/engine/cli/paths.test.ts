import { symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { tree } from "../host/tree.ts";
import { runCli } from "./run-cli.ts";

const FILES = {
  "target/Root.td": 'include "Base.td"\ndef InRoot : C;\ninclude "Part.td"\n',
  "target/Part.td": "let n = 1 in def InPart : C;\n",
  "target-shared/Base.td": "class C { int n = 0; }\ndef Foreign : C;\n",
};

test.each([
  ["", "target"],
  ["", "./target"],
  ["", "target-shared/../target"],
  ["target", "."],
  ["target", "../target"],
  ["target-shared", "../target"],
])("from the folder '%s', '%s' names the same files", async (workingFolder, target) => {
  const at = tree(FILES);
  const home = process.cwd();
  process.chdir(at(workingFolder));
  onTestFinished(() => process.chdir(home));
  const [root, part] = [`${target}/Root.td`, `${target}/Part.td`];
  const run = async (command: string, ...words: string[]) =>
    (await runCli([command, root, "-I", at("target-shared"), ...words])).stdout;
  expect(await run("query", "", "--hide-foreign")).toBe("InPart\nInRoot\n");
  expect(await run("query", `file:${part}`)).toBe("InPart\n");
  expect(JSON.parse(await run("lets", "--at", `${part}:1`, "--json"))).toMatchObject([{ field: "n", wins: 1 }]);
});

test("the files beside a linked root are not foreign", async () => {
  const at = tree({ ...FILES, "elsewhere/empty": "" });
  symlinkSync(at("target/Root.td"), at("elsewhere/Root.td"));
  const { stdout } = await runCli(["query", at("elsewhere/Root.td"), "", "-I", at("target-shared"), "--hide-foreign"]);
  expect(stdout).toBe("InPart\nInRoot\n");
});
