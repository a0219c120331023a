import { appendFileSync, chmodSync, cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { targetArguments, tdscope, type Bench } from "./bench.ts";
import { manyWrites } from "./explain.ts";
import { alternate, percentileOf } from "./measure.ts";
import { appMemory, inputToPaint, LOAD_TIMEOUT, openToTable, saveToCount, withApp } from "./running-app.ts";

const INPUTS_PER_RUN = 10;
const WRITES = 8_000;
const REWRITTEN_DEFS = 10;
const SAVES = 500;
/** Long enough for the window to build its indexes, as it does while one types the next edit. */
const REST_MILLISECONDS = 3_000;
const QUERIES = ["v_add_f32", "is:Instruction Size>4", "ds_read", "/^S_.*B64$/", "mayLoad=1 buffer"];

export async function open(bench: Bench) {
  for (const target of bench.targets) {
    const args = targetArguments(bench, target);
    const ours: number[] = [];
    const samples: number[] = [];
    for (let run = 0; run < bench.runs; run++) {
      ours.push(await withApp(bench, (app) => openToTable(app, args[0])));
      samples.push(...alternate({ ...bench, runs: 1 }, [tdscope("check", ...args)])[0].seconds);
    }
    const work = `In the app, from Open to the table of ${target}`;
    bench.report({ work, unit: "s", ours, baseline: { name: "check", samples }, must: 1.25, aim: 1.1 });
  }
}

export function latency(bench: Bench) {
  return withApp(bench, async (app) => {
    const { page } = app;
    await openToTable(app, targetArguments(bench, "AMDGPU")[0]);
    const count = bench.runs * INPUTS_PER_RUN;
    const table = page.getByRole("grid").first();
    const filter = page.getByLabel("Filter defs");
    const fields = page.getByRole("tree", { name: "Fields" });
    // On a name, clear of the box that picks a row to compare.
    const clickRow = () => table.click({ position: { x: 60, y: 120 } });
    const scrollTo = (fraction: number) =>
      table.evaluate((rows, fraction) => void (rows.scrollTop = rows.scrollHeight * fraction), fraction);
    let subject = "On AMDGPU";
    const measure = async (
      work: string,
      input: (index: number) => Promise<void>,
      prepare?: (index: number) => Promise<unknown>,
    ) => {
      const ours: number[] = [];
      for (let index = 0; index < count; index++) {
        if (prepare) await settled(page, () => prepare(index));
        const milliseconds = await inputToPaint(page, () => input(index));
        if (milliseconds !== undefined) ours.push(milliseconds);
      }
      if (ours.length < count / 2) throw new Error(`most inputs to ${work} changed nothing in the window`);
      const title = `${subject}, ${work} (95th percentile of ${ours.length}; median ${percentileOf(ours, 50).toFixed(0)} ms)`;
      bench.report({ work: title, unit: "ms", ours, percentile: 95, must: 100, aim: 30 });
    };

    await measure("select a def", clickRow, (index) => scrollTo(index / count));
    await expect(page.getByRole("tab", { name: /^Fields/ })).toBeVisible();
    await settled(page, () => scrollTo(0));
    const height = await table.evaluate((rows) => rows.clientHeight);
    await measure("scroll by a page", () => page.mouse.wheel(0, height));

    // Each query is typed key by key, and cleared with one key.
    const keys = QUERIES.flatMap((query) => [...query, "Backspace"]);
    const keyAt = (index: number) => keys[index % keys.length];
    await settled(page, () => filter.fill(""));
    await measure(
      "a keystroke in the filter",
      (index) => page.keyboard.press(keyAt(index)),
      async (index) => keyAt(index) === "Backspace" && filter.selectText(),
    );

    await settled(page, () => filter.fill("is:Instruction"));
    // Its suggestions would cover the rows.
    await filter.blur();
    await measure(
      "explain a field",
      () => page.keyboard.press("ArrowDown"),
      async (index) => {
        if (index % INPUTS_PER_RUN !== 0) return;
        await settled(page, () => scrollTo((index + 5) / (count + 10)));
        await settled(page, clickRow);
        await fields.press("Home");
        for (let pages = (index / INPUTS_PER_RUN) % 3; pages > 0; pages--) await fields.press("PageDown");
      },
    );

    await page.keyboard.press("Escape");
    await app.menu("decode");
    const decodeBox = page.getByRole("searchbox", { name: /^A word/ });
    await expect(page.getByRole("listbox", { name: "Opcodes" })).toBeVisible();
    const hexOf = (index: number) => (Math.imul(index + 1, 0x9e3779b9) >>> 0).toString(16).padStart(8, "0");
    const paste = (text: string) => page.keyboard.insertText(text);
    const selectAll = () => decodeBox.selectText();
    await measure("decode a word", (index) => paste(`0x${hexOf(index)}`), selectAll);
    await measure("map a range of opcodes", (index) => paste(`31-26=${index % 64}`), selectAll);
    await page.getByRole("tab", { name: /^Defs/ }).click();

    // Each def is explained afresh, since only the latest one's steps are kept.
    subject = `With ${WRITES.toLocaleString("en-US")} writes to one field`;
    const path = join(bench.scratch, "many-writes.td");
    const names = Array.from({ length: REWRITTEN_DEFS }, (_, index) => `R${index}`);
    writeFileSync(path, names.map((name) => manyWrites(WRITES, name)).join(""));
    await app.reloadedBy(() => app.call("open", { path }));
    const field = (name: string) => fields.getByRole("treeitem", { name: new RegExp(`^${name} `) });
    const onName = { position: { x: 40, y: 10 } };
    await measure(
      "explain that field",
      () => field("f").click(onName),
      async (index) => {
        if (index > 0) await settled(page, () => field("g").click(onName));
        await table.getByRole("rowheader", { name: names[index % names.length] }).click();
      },
    );
    await measure("select another def, with that field explained", (index) =>
      table.getByRole("rowheader", { name: names[index % names.length] }).click(),
    );
    await measure("turn a page of its writes", () => page.getByRole("button", { name: "Next writes" }).click());
  });
}

async function settled(page: Page, action: () => Promise<unknown>) {
  await inputToPaint(page, async () => void (await action()));
}

/** A target's root and a file of its instructions, in a copy of the tree that may be edited. */
function editableTarget(bench: Bench, target: string) {
  const tree = join(bench.scratch, "edited");
  const filter = (path: string) => statSync(path).isDirectory() || /\.(td|cmake)$|CMakeLists\.txt$/.test(path);
  for (const part of ["cmake", "llvm/CMakeLists.txt", "llvm/include", `llvm/lib/Target/${target}`]) {
    if (existsSync(join(bench.tree, part)) && !existsSync(join(tree, part)))
      cpSync(join(bench.tree, part), join(tree, part), { recursive: true, filter });
  }
  const [root] = targetArguments({ ...bench, tree }, target);
  const file = root.replace(/\.td$/, "InstrInfo.td");
  chmodSync(file, 0o644);
  return { root, file };
}

export async function save(bench: Bench) {
  for (const target of bench.targets) {
    const { root, file } = editableTarget(bench, target);
    const ours: number[] = [];
    await withApp(bench, async (app) => {
      await openToTable(app, root);
      for (let run = 0; run < bench.runs; run++) {
        await pause(REST_MILLISECONDS);
        ours.push(await saveToCount(app, 1, () => appendFileSync(file, `\ndef Saved${run} : Predicate<"true">;\n`)));
        // So that the next count is a change in the window.
        await saveToCount(app, 0, () => appendFileSync(file, "// A comment.\n"));
      }
    });
    const samples = alternate(bench, [tdscope("check", ...targetArguments(bench, target))])[0].seconds;
    const work = `In the app, from saving a new def in ${target} to the painted count of changes`;
    bench.report({ work, unit: "s", ours, baseline: { name: "check", samples }, must: 0.25, aim: 0.1 });
  }
}

export function saves(bench: Bench) {
  const { root, file } = editableTarget(bench, "X86");
  const text = readFileSync(file, "latin1");
  return withApp(bench, async (app) => {
    await openToTable(app, root);
    const shownId = async () => (await app.session()).database?.id;
    const megabytes: number[] = [];
    for (let done = 1; done <= SAVES; done++) {
      // A line at the top moves all the others, and an anonymous def renumbers those after it.
      const edited = `${"// A comment.\n".repeat(done % 3)}def : Predicate<"saved${done}">;\n${text}`;
      const before = await shownId();
      writeFileSync(file, edited, "latin1");
      await expect.poll(shownId, { timeout: LOAD_TIMEOUT, intervals: [20] }).not.toBe(before);
      if (done > 3 && done <= SAVES - 3) continue;
      await pause(REST_MILLISECONDS);
      megabytes.push(await appMemory(app));
    }
    const baseline = { name: "the first three", samples: megabytes.slice(0, 3) };
    const work = `The app's memory after the last three of ${SAVES} saves in X86`;
    bench.report({ work, unit: "MB", ours: megabytes.slice(3), baseline, must: 1.5, aim: 1.1 });
  });
}
