import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { stampOf } from "../../../engine/host/file-stamp.ts";
import { watchFiles } from "../../../engine/host/watcher.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

function watching(beforeWatching?: (at: (name: string) => string) => void) {
  const folder = temporaryFolder();
  const at = (name: string) => join(folder, name);
  for (const name of ["src", "one", "two"]) {
    mkdirSync(at(name));
    writeFileSync(at(`${name}/a.td`), "def A;");
  }
  symlinkSync(at("one"), at("link"), "junction");
  const paths = ["src/a.td", "link/a.td", "build/generated.td"].map(at);
  const stamps = paths.map((path) => ({ path, stamp: stampOf(statSync(path, { throwIfNoEntry: false })) }));
  beforeWatching?.(at);
  const onChange = vi.fn();
  const stop = watchFiles(stamps, onChange, 10);
  onTestFinished(stop);
  const changes = (count: number) => expect.poll(() => onChange.mock.calls.length, { timeout: 10_000 }).toBe(count);
  return { at, stop, onChange, changes };
}

test.each<[string, (at: (name: string) => string) => void]>([
  ["a write in place", (at) => writeFileSync(at("src/a.td"), "def AB;")],
  ["a save by rename, of the same size", (at) => renameSync(at("two/a.td"), at("src/a.td"))],
  ["a removal", (at) => rmSync(at("src/a.td"))],
  ["a folder replaced", (at) => (rmSync(at("src"), { recursive: true }), renameSync(at("two"), at("src")))],
  ["a link pointed elsewhere", (at) => (rmSync(at("link")), symlinkSync(at("two"), at("link"), "junction"))],
  ["a missing file that appears", (at) => (mkdirSync(at("build")), writeFileSync(at("build/generated.td"), ""))],
])("sees %s", async (_, change) => {
  const { at, changes } = watching();
  change(at);
  await changes(1);
});

test("sees an edit that was made during the load, and later ones", async () => {
  const { at, changes } = watching((at) => writeFileSync(at("src/a.td"), "def AB;"));
  await changes(1);
  writeFileSync(at("src/a.td"), "def ABC;");
  await changes(2);
});

test("is quiet about other files, and once stopped", async () => {
  const { at, stop, onChange } = watching();
  writeFileSync(at("src/other.td"), "");
  await sleep(300);
  stop();
  rmSync(at("src/a.td"));
  await sleep(300);
  expect(onChange).not.toHaveBeenCalled();
});
