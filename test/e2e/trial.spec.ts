import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test, type App, type Scratch } from "./fixture.ts";
import { TrialPage } from "./pages/trial.ts";

const ROOT = 'class Op<int n> {\n  int size = n;\n  int cost = 7;\n}\ninclude "my part.td"\n';
const PART = "def A : Op<1>;\r\n// é\r\ndef B : Op<2>;\r\n\r\ndef C : Op<3>;";

function project(scratch: Scratch, part: string | Buffer = PART) {
  scratch.write("top/src/my part.td", part);
  return [scratch.write("top/src/root.td", ROOT), "--record", "A"];
}

/** A trial in which A's size is 10. */
async function editedTrial(app: Promise<App>) {
  const trial = await TrialPage.of(app);
  await trial.answer("Discard");
  await expect(trial.source.title).toHaveText("my part.td:1");
  await trial.start();
  await trial.replace("def A", "1", "10");
  await expect(trial.workbench.field("size")).toContainText("10");
  return trial;
}

test("a trial of two files shows what would change, is undone by steps, and ends when its patch is applied", async ({
  launch,
  scratch,
}) => {
  const trial = await TrialPage.of(launch(project(scratch)));
  const { app, page, source, workbench, banner } = trial;
  await trial.answer("Discard");
  await source.name("def A", "1").dblclick();
  await page.keyboard.type("5");
  await expect(workbench.notices).toContainText("to try an edit");
  await expect(source.line("def A")).toContainText("Op<1>");
  await expect(banner).toBeHidden();

  await trial.start();
  await trial.replace("def A", "1", "10");
  await expect(workbench.field("size")).toContainText("10");
  await expect(banner).toContainText(/my part.td.*1 change/);
  await expect(trial.edited).toHaveText([/Op<10>/]);
  expect(await trial.windowTitle()).toMatch(/^\[Trial\] root.td/);

  await source.show("root.td:3");
  await trial.replace("int cost", "7", "8");
  // The class, and its three defs.
  await expect(banner).toContainText("4 changes");
  await expect(workbench.tab("Changes")).toContainText("4");
  await workbench.expectAccessible();

  // Each file keeps its history, even while there is no editor.
  await app.menu("toggleSource");
  await expect(source.pane).toBeHidden();
  await workbench.link(banner, "my part.td").click();
  await expect(source.title).toHaveText("my part.td:1");
  await source.pane.getByRole("button", { name: "Undo" }).click();
  await expect(source.line("def A")).toContainText("Op<1>");
  await expect(workbench.field("size")).not.toContainText("10");
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(workbench.field("size")).toContainText("10");

  const texts = () => ["root.td", "my part.td"].map((name) => readFileSync(scratch.path(`top/src/${name}`), "utf8"));
  expect(texts()).toEqual([ROOT, PART]);
  execFileSync("git", ["init", "--quiet"], { cwd: scratch.path("top") });
  await workbench.button("Copy the patch").click();
  await expect(workbench.notices).toContainText(`git apply in ${scratch.path("top")}`);
  const input = await app.clipboard();
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: scratch.path("top"), input, stdio: "pipe" });
  expect(texts()).toEqual([ROOT.replace("7", "8"), PART.replace("1", "10")]);
  await expect(banner).toBeHidden();
  await expect(workbench.field("size")).toContainText("10");
  expect(await trial.windowTitle()).toMatch(/^root.td/);
});

test("typing moves nothing, keeps the colours, and shows an error at its place", async ({ launch, scratch }) => {
  const defs = Array.from({ length: 400 }, (_, at) => `def D${at} : Op<${at}> { let cost = 1; }\n`).join("");
  const trial = await TrialPage.of(launch(project(scratch, `${defs}def A : Op<1>;\n`)));
  const { page, source, workbench, banner } = trial;
  await trial.answer("Discard");
  await expect(source.title).toHaveText("my part.td:401");
  await trial.app.menu("problems");
  await expect(workbench.tab("Problems")).toBeVisible();
  await trial.start();
  // Far above the selected def, which each new line moves.
  await page.keyboard.press("ControlOrMeta+f");
  await source.findBox.fill("Op<200>");
  await page.keyboard.press("Escape");
  await page.keyboard.press("End");
  await expect(source.note("def D200")).toBeVisible();
  const before = await source.line("def D200").boundingBox();
  const faults = await source.text.evaluateHandle((text) => {
    const faults: string[] = [];
    new MutationObserver(() => {
      const line = [...text.children].find((each) => each.textContent.startsWith("def D200"));
      if (!line?.querySelector(".source-keyword")) faults.push("no colours");
      if (!line?.querySelector(".source-note")) faults.push("no note");
    }).observe(text, { childList: true, subtree: true });
    return faults;
  });

  await page.keyboard.type("\ndef New : Oops", { delay: 40 });
  await expect(banner).toContainText(/Error at my part.td:202.*Oops/);
  await expect(source.line("def New")).toContainText(/error:.*Oops/);
  await expect(source.text.locator(".source-at-fault")).toHaveText("Oops");
  for (let count = 0; count < 3; count++) await page.keyboard.press("Backspace");
  await page.keyboard.type("p<4> { let cost = 2; }", { delay: 40 });
  await expect(source.note("def New : Op<4> { let cost = 2; }")).toHaveText("wins in 1 def");
  await expect(banner).toContainText("1 change");
  await expect(banner).not.toContainText("Error");
  await expect(source.line("def New").locator(".source-keyword")).toHaveText(["def", "let"]);
  expect(await source.line("def D200").boundingBox()).toMatchObject({ x: before!.x, y: before!.y });
  expect(await faults.jsonValue()).toEqual([]);

  await workbench.button("Discard…").click();
  await expect(banner).toBeHidden();
  await expect(source.line("def New")).toBeHidden();
  await expect(source.text).toHaveAttribute("aria-readonly", "true");
  await expect(source.line("def D200")).toBeInViewport();
  expect((await trial.app.loaded()).defs).toBe(401);
});

test("a trial outlasts a reload and a save, and its edits can be carried over", async ({ launch, scratch }) => {
  const trial = await editedTrial(launch(project(scratch)));
  const { app, source, workbench, outdated } = trial;
  await app.reloadedBy(() => app.menu("reload"));
  await expect(workbench.field("size")).toContainText("10");

  scratch.write("top/src/my part.td", PART.replace("1", "11"));
  await workbench.button("Carry my edits over").click();
  await expect(workbench.notices).toContainText("changed at the same lines");
  await expect(source.line("def A")).toContainText("Op<10>");

  scratch.write("top/src/my part.td", PART.replace("3", "30"));
  await workbench.button("Carry my edits over").click();
  await expect(outdated).toBeHidden();
  await expect(source.line("def C")).toContainText("Op<30>");
  await expect(trial.edited).toHaveText([/Op<10>/]);
  await expect(trial.banner).toContainText("1 change");

  scratch.write("top/src/my part.td", PART.replace("1", "12"));
  await workbench.button("Discard my edits to it").click();
  await expect(workbench.field("size")).toContainText("12");
  await expect(source.line("def A")).toContainText("Op<12>");
});

test("whatever would end a trial asks first", async ({ launch, scratch }) => {
  const trial = await editedTrial(launch(project(scratch)));
  const { app, workbench } = trial;
  const other = scratch.write("other.td", "def Other;");
  const ways: [string, () => Promise<unknown>][] = [
    ["Discard", () => app.menu("discardTrial")],
    ["Close the file and discard", () => app.menu("close")],
    ["Open other.td and discard", () => app.call("open", { path: other })],
    [
      "Close the window and discard",
      () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()),
    ],
    ["Quit and discard", () => app.electron.evaluate(({ app }) => app.quit())],
  ];
  for (const [start, act] of ways) {
    const questions = await trial.answer("Keep the Trial");
    await act();
    await expect
      .poll(() => questions.jsonValue())
      .toEqual([`${start} the trial? Your edits to my part.td are only in tdscope's memory.`]);
    await expect(workbench.field("size")).toContainText("10");
  }

  // A patch that could not be saved is no leave to go on.
  await trial.answer("Save the Patch…");
  await app.answerDialogs(scratch.path("top/src/root.td"));
  await app.menu("close");
  await expect(workbench.notices).toContainText("would overwrite the source file");
  await expect(trial.edited).toHaveText([/Op<10>/]);

  await app.answerDialogs(scratch.path("saved.patch"));
  expect(await app.reloadedBy(() => app.call("open", { path: other }))).toMatchObject({ path: other, isTrial: false });
  expect(readFileSync(scratch.path("saved.patch"), "utf8")).toContain("+def A : Op<10>;\r\n");
  await expect(trial.banner).toBeHidden();
});

test("a new page finds the trial as it was, and the window closes once that is discarded", async ({
  launch,
  scratch,
}) => {
  const trial = await editedTrial(launch(project(scratch)));
  await trial.page.reload();
  await expect(trial.edited).toHaveText([/Op<10>/]);
  const closed = trial.page.waitForEvent("close");
  await trial.app.electron.evaluate(
    ({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0].close()),
  );
  await closed;
  // Until it has ended, it writes to the folder that is about to be removed.
  await trial.app.close();
});

test("a file that no patch can change stays read-only, and IR has no trial", async ({ launch, scratch }) => {
  const trial = await TrialPage.of(launch(project(scratch, Buffer.from(PART, "latin1"))));
  const { app, source, workbench } = trial;
  await app.menu("tryEdit");
  await expect(source.pane.getByRole("alert")).toContainText("line 2 has bytes that are not UTF-8");
  await expect(source.text).toHaveAttribute("aria-readonly", "true");

  await app.call("open", { path: scratch.write("a.ll", "!a = !{!0}\n!0 = !{}\n") });
  await expect(source.title).toContainText("a.ll");
  await app.menu("tryEdit");
  await expect(workbench.notices).toContainText("cannot be tried in LLVM IR");
  await expect(trial.banner).toBeHidden();
});
