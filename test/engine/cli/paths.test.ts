import { symlinkSync } from "node:fs";
import { relative, sep } from "node:path";
import { expect, test } from "vitest";
import { tree } from "../host/tree.ts";
import { runCli } from "./run-cli.ts";

const FILES = {
  "target/Root.td": 'include "Base.td"\ndef InRoot : C;\ninclude "Part.td"\n',
  "target/Part.td": "let n = 1 in def InPart : C;\n",
  "target-shared/Base.td": "class C { int n = 0; }\ndef Foreign : C;\n",
};

const SPELLINGS: Record<string, (path: string) => string> = {
  absolute: (path) => path,
  relative: (path) => relative(".", path),
  "with a leading dot": (path) => `.${sep}${relative(".", path)}`,
  "with a detour": (path) => path.replace(`${sep}target${sep}`, `${sep}target-shared${sep}..${sep}target${sep}`),
};

test.each(Object.entries(SPELLINGS))("a path that is %s names the same files", async (_, spell) => {
  const at = tree(FILES);
  const [root, part] = [spell(at("target/Root.td")), spell(at("target/Part.td"))];
  const run = async (command: string, ...words: string[]) =>
    (await runCli([command, root, "-I", at("target-shared"), ...words])).stdout;
  expect(await run("query", "", "--hide-foreign")).toBe("InPart\nInRoot\n");
  expect(await run("query", `file:"${part.replaceAll("\\", "/")}"`)).toBe("InPart\n");
  expect(JSON.parse(await run("lets", "--at", `${part}:1`, "--json"))).toMatchObject([{ field: "n", wins: 1 }]);
});

test("the files beside a linked root are not foreign", async () => {
  const at = tree({ ...FILES, "elsewhere/empty": "" });
  symlinkSync(at("target/Root.td"), at("elsewhere/Root.td"));
  const { stdout } = await runCli(["query", at("elsewhere/Root.td"), "", "-I", at("target-shared"), "--hide-foreign"]);
  expect(stdout).toBe("InPart\nInRoot\n");
});
