import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tree } from "../../engine/host/tree.ts";
import { Editor } from "../../lsp/editor.ts";

test("the extension holds the files that its manifest names, and a server that runs by itself", async () => {
  const at = tree({ "a.td": "def A : Slip;" });
  execFileSync(process.execPath, [join(import.meta.dirname, "../../../scripts/vsix.js"), at("out")], { stdio: "pipe" });
  execFileSync("unzip", ["-q", at(`out/${readdirSync(at("out"))[0]}`), "-d", at()]);
  const { main, icon, contributes } = JSON.parse(readFileSync(at("extension/package.json"), "utf8"));
  const named = [main, icon, contributes.languages[0].configuration];
  expect(named.filter((path) => !existsSync(at(`extension/${path}`)))).toEqual([]);

  const settings = Object.entries(contributes.configuration.properties);
  const editor = new Editor([process.execPath, at("extension/dist/server.js")]);
  await editor.initialize(Object.fromEntries(settings.map(([key, each]) => [key.split(".")[1], each.default])));
  expect(await editor.open(at("a.td")).problems()).toEqual(["Slip: the class 'Slip' is not defined"]);
  expect(await editor.close()).toBe(0);
});
