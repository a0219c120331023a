import * as fs from "node:fs";
import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { stampOf } from "../../../engine/host/file-stamp.ts";
import { watchFiles } from "../../../engine/host/watcher.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

vi.mock("node:fs", { spy: true });

/** So that only the system's events can tell. */
const NEVER = 1_000_000;

function watching(pollMs: number, beforeWatching?: (at: (name: string) => string) => void) {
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
  const stop = watchFiles(stamps, onChange, pollMs);
  onTestFinished(stop);
  const changes = (count: number) => expect.poll(() => onChange.mock.calls.length, { timeout: 10_000 }).toBe(count);
  // The first look finds nothing, so what follows is not seen by that.
  const started = () => sleep(100);
  return { at, stop, onChange, changes, started };
}

test.each<[string, (at: (name: string) => string) => void]>([
  ["a write in place", (at) => writeFileSync(at("src/a.td"), "def AB;")],
  ["a save by rename, of the same size", (at) => renameSync(at("two/a.td"), at("src/a.td"))],
  ["a removal", (at) => rmSync(at("src/a.td"))],
  ["a folder replaced", (at) => (rmSync(at("src"), { recursive: true }), renameSync(at("two"), at("src")))],
  ["a link pointed elsewhere", (at) => (rmSync(at("link")), symlinkSync(at("two"), at("link"), "junction"))],
  ["a missing file that appears", (at) => (mkdirSync(at("build")), writeFileSync(at("build/generated.td"), ""))],
])("hears of %s", async (_, change) => {
  const { at, changes, started } = watching(NEVER);
  await started();
  change(at);
  await changes(1);
});

test("goes on hearing of saves in a folder that was replaced", async () => {
  const { at, changes, started } = watching(NEVER);
  await started();
  rmSync(at("src"), { recursive: true });
  mkdirSync(at("src"));
  writeFileSync(at("src/a.td"), "def B;");
  await changes(1);
  await started();
  writeFileSync(at("src/a.td"), "def BC;");
  await changes(2);
});

test("hears of a save to the file that a link leads to", async () => {
  const { at, changes, started } = watching(NEVER);
  await started();
  writeFileSync(at("one/a.td"), "def AB;");
  await changes(1);
});

test("polls where the system refuses to watch", async () => {
  vi.mocked(fs.watch).mockImplementation(() => {
    throw new Error("ENOSPC");
  });
  onTestFinished(() => void vi.mocked(fs.watch).mockReset());
  const { at, changes, started } = watching(10);
  await started();
  expect(fs.watch).toHaveBeenCalled();
  writeFileSync(at("src/a.td"), "def AB;");
  await changes(1);
});

test("waits for the rest of a save that has emptied the file", async () => {
  const { at, onChange, changes, started } = watching(NEVER);
  const sizes: number[] = [];
  onChange.mockImplementation(() => sizes.push(statSync(at("src/a.td")).size));
  await started();
  writeFileSync(at("src/a.td"), "");
  await sleep(50);
  writeFileSync(at("src/a.td"), "def AB;");
  await changes(1);
  expect(sizes).toEqual([7]);
});

test("sees an edit that was made during the load, and later ones", async () => {
  const { at, changes } = watching(NEVER, (at) => writeFileSync(at("src/a.td"), "def AB;"));
  await changes(1);
  writeFileSync(at("src/a.td"), "def ABC;");
  await changes(2);
});

test("is quiet about other files, and once stopped", async () => {
  const { at, stop, onChange } = watching(10);
  writeFileSync(at("src/other.td"), "");
  await sleep(300);
  stop();
  rmSync(at("src/a.td"));
  await sleep(300);
  expect(onChange).not.toHaveBeenCalled();
});
