import { expect, test } from "vitest";
import { editorArguments, openInEditor } from "../../electron/editor.ts";

const place = { file: "/my dir/a.td", line: 12, column: 3 };

test.each([
  ["code --goto {file}:{line}:{column}", ["code", "--goto", "/my dir/a.td:12:3"]],
  ["  emacsclient  -n +{line} ", ["emacsclient", "-n", "+12", "/my dir/a.td"]],
  ['"C:\\Program Files\\Ed\\ed.exe" -n{line} "{file}"', ["C:\\Program Files\\Ed\\ed.exe", "-n12", "/my dir/a.td"]],
  [`ed --title='it "is"' "" {file}`, ["ed", '--title=it "is"', "", "/my dir/a.td"]],
])("splits %s", (command, words) => {
  expect(editorArguments(command, place)).toEqual(words);
});

test("a file's name stays one argument, whatever is in it", () => {
  const file = `/a "b" 'c' $HOME $& {line}; d.td`;
  expect(editorArguments("ed {file}", { ...place, file })).toEqual(["ed", file]);
});

test.each([
  [" ", "it is empty"],
  ['"ed {file}', "unclosed quote"],
  ["no-such-editor-here", "there is no program 'no-such-editor-here'"],
])("says what is wrong with '%s'", async (command, reason) => {
  await expect(openInEditor(command, place)).rejects.toThrow(reason);
});
