import { Editor, SERVER } from "../lsp/editor.ts";
import { expect, test } from "./fixture.ts";
import { Workbench } from "./pages/workbench.ts";

test("Explain in tdscope opens the window at what the editor's line made", async ({ launch, scratch }) => {
  scratch.write("Root.td", 'class Base { int n = 0; }\ninclude "Part.td"\n');
  const part = scratch.write("Part.td", "def First : Base;\ndef Second : Base {\n  let n = !add(1, 2);\n}\n");
  const window = await Workbench.of(launch([scratch.path("Root.td")]));
  const flags = `--user-data-dir=${scratch.path("user-data")}`;
  const editor = new Editor(SERVER, { ...process.env, TDSCOPE_ELECTRON_FLAGS: flags });
  await editor.initialize();
  const file = editor.open(part);
  const position = file.positionOf("let n");
  const actions = await file.ask("codeAction", undefined, {
    range: { start: position, end: position },
    context: { diagnostics: [] },
  });
  const { command } = actions.find(({ title }) => title === "Explain in tdscope");
  await editor.request("workspace/executeCommand", command);
  expect([editor.messages, await editor.close()]).toEqual([[], 0]);
  await expect(window.title).toHaveText("Second");
  await expect(window.page.getByText("Why n has this value")).toBeVisible();
  expect(window.app.electron.windows()).toHaveLength(1);
});
