import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { SettingsStore } from "../../electron/settings/settings-store.ts";
import { temporaryFolder } from "./temporary-folder.ts";

function place(path = posix) {
  const file = join(temporaryFolder(), "settings.json");
  const problems: string[] = [];
  return { file, problems, open: () => new SettingsStore(file, (text) => problems.push(text), path) };
}

test("everything comes back in the next run, from a file with a format version", () => {
  const { file, problems, open } = place();
  const store = open();
  store.change({ theme: "dark" });
  store.store("layout", { left: 20 });
  store.setPlace("/x/X.td", { def: "A" });
  store.noteOpened({ path: "/x/X.td", defines: ["D"] });
  store.flush();

  const next = open();
  expect(next.settings).toMatchObject({ theme: "dark", stored: { layout: { left: 20 } }, recentFiles: ["/x/X.td"] });
  expect([next.placeIn("/x/X.td"), next.overridesOf("/x/X.td")]).toEqual([{ def: "A" }, { defines: ["D"] }]);
  expect(JSON.parse(readFileSync(file, "utf8")).version).toBe(1);
  expect(problems).toEqual([]);
});

test("a save replaces the file instead of writing into it, and leaves nothing beside it", () => {
  const { file, open } = place();
  const store = open();
  const save = (theme: "dark" | "light") => (store.change({ theme }), store.flush(), statSync(file).ino);
  expect(save("dark")).not.toBe(save("light"));
  expect(readdirSync(dirname(file))).toEqual(["settings.json"]);
});

test.each([
  ["cut short", '{"version": 1, "theme": "da'],
  ["empty", ""],
  ["of the wrong shape", '[{"version": 1}]'],
  ["from a newer version", '{"version": 2, "theme": "dark"}'],
])("a file that is %s is set aside, beside any earlier one", (_, text) => {
  const { file, problems, open } = place();
  writeFileSync(`${file}.damaged-1`, "earlier");
  writeFileSync(file, text);
  const store = open();
  expect(store.settings.theme).toBe("system");
  store.change({ theme: "light" });
  store.flush();
  expect([1, 2].map((number) => readFileSync(`${file}.damaged-${number}`, "utf8"))).toEqual(["earlier", text]);
  expect(problems).toEqual([expect.stringContaining(`${file}.damaged-2`)]);
});

test("a part that cannot be read costs no other part, and stays in the file", () => {
  const { file, problems, open } = place();
  const overrides = { includeDirs: ["/inc", 7], llvmVersion: "new" };
  const found = {
    version: 1,
    theme: "sepia",
    editorCommand: "vi",
    recentFiles: ["/a.td", null, "/b.td"],
    window: { x: "left" },
    stored: { layout: 1 },
    files: [{ place: "no path" }, { path: "/a.td", overrides, note: "mine" }, { path: "/b.td", place: "B" }],
    unknown: [1],
  };
  writeFileSync(file, JSON.stringify(found));
  const store = open();
  expect(store.settings).toMatchObject({ theme: "system", editorCommand: "vi", recentFiles: ["/a.td", "/b.td"] });
  expect([store.windows[0].bounds, store.overridesOf("/a.td"), store.placeIn("/b.td")]).toEqual([
    undefined,
    { includeDirs: ["/inc"] },
    "B",
  ]);
  store.setPlace("/a.td", "A");
  store.flush();
  store.noteOpened({ path: "/c.td" });
  store.flush();
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({
    ...found,
    reloadOnChange: true,
    recentFiles: ["/c.td", "/a.td", "/b.td", null],
    files: [{ path: "/c.td", overrides: {} }, { ...found.files[1], place: "A" }, found.files[2], found.files[0]],
  });
  expect(problems).toEqual([]);
});

test("settings that are a link stay one", () => {
  const { file, open } = place();
  writeFileSync(`${file}.real`, '{"version": 1}');
  symlinkSync(`${file}.real`, file);
  const store = open();
  store.change({ theme: "dark" });
  store.flush();
  expect(JSON.parse(readFileSync(`${file}.real`, "utf8")).theme).toBe("dark");
});

test("a file edited in Notepad is read", () => {
  const { file, open } = place();
  writeFileSync(file, '\uFEFF{\r\n"version": 1, "theme": "dark"}\r\n');
  expect(open().settings.theme).toBe("dark");
});

test("a save that fails is reported, and leaves no temporary file", () => {
  const { file, problems, open } = place();
  const store = open();
  mkdirSync(file);
  store.change({ theme: "dark" });
  store.flush();
  expect(problems).toEqual([expect.stringContaining("could not be saved")]);
  expect(readdirSync(dirname(file))).toEqual(["settings.json"]);
});

test("recent files are the latest twelve, each once; case matters off Windows", () => {
  const store = place().open();
  for (const name of [..."abcdefghijklm", "e", "E"]) store.noteOpened({ path: `/${name}` });
  store.flush();
  expect(store.settings.recentFiles.join("")).toBe("/E/e/m/l/k/j/i/h/g/f/d/c");
});

test("on Windows a path is the same in either case and with either slash, but not on another drive", () => {
  const store = place(win32).open();
  store.noteOpened({ path: "C:\\llvm\\X86.td", defines: ["D"] });
  expect(store.overridesOf("c:/LLVM/x86.TD")).toEqual({ defines: ["D"] });
  expect(store.overridesOf("D:\\llvm\\X86.td")).toEqual({});
  store.noteOpened({ path: "c:\\LLVM\\x86.td" });
  store.flush();
  expect(store.settings.recentFiles).toEqual(["c:\\LLVM\\x86.td"]);
});
