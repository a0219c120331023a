import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Session, type SessionHost } from "../../engine/session/session.ts";
import { startWorker } from "../../engine/session/threads/engine-thread.ts";
import { ThreadPool } from "../../engine/session/threads/thread-pool.ts";
import { App, expect, PROJECT, test } from "./fixture.ts";
import { Answer } from "./pages/answer.ts";
import { Explanation } from "./pages/explanation.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

test("each window has its own database, and all come back after a restart", async ({ launch, relaunch, scratch }) => {
  const file = scratch.write("a.td", "def A; def B;\n#ifdef MORE\ndef C;\n#endif\n");
  const first = await Workbench.of(launch([file, "--record=A"]));
  const second = await Workbench.of(first.app.windowOpenedBy(() => relaunch([file, "-DMORE", "--record=C"])));
  const third = await Workbench.of(first.app.windowOpenedBy(() => relaunch([pathToFileURL(EXAMPLE).href])));
  await third.goTo("BEQ");
  await expect(third.title).toHaveText("BEQ");
  // A file that a window has goes to that window.
  await relaunch([file, "-DMORE", "--record=B"]);
  await expect(second.title).toHaveText("B");
  await expect(first.title).toHaveText("A");
  await first.app.close();

  const { electron } = await launch();
  await expect.poll(() => electron.windows().length).toBe(3);
  const windows = await Promise.all(electron.windows().map((page) => Workbench.of(new App(electron, page))));
  const describe = async ({ title, app }: Workbench) => {
    const { setup } = await app.loaded();
    return [await title.textContent(), setup.root, ...setup.defines].join(" ");
  };
  expect((await Promise.all(windows.map(describe))).sort()).toEqual([`A ${file}`, `B ${file} MORE`, `BEQ ${EXAMPLE}`]);
});

test("FILE:LINE opens at what the line made", async ({ launch, relaunch }) => {
  const part = join(dirname(EXAMPLE), "FinchInstructions.td");
  const window = await Workbench.of(launch([`${part}:23`]));
  await expect(window.pane("Lists")).toContainText(/defs made by defm SUB/);
  await expect(window.title).toHaveText(/^SUB/);
  await expect(new SourcePane(window).title).toHaveText("FinchInstructions.td:23");

  await relaunch([`${join(dirname(EXAMPLE), "FinchFormats.td")}:63:3`]);
  await expect(window.title).toHaveText("RegImmInst");
  await expect(window.field("Inst")).toHaveAttribute("aria-selected", "true");
  await expect(new SourcePane(window).title).toHaveText("FinchFormats.td:63");
  await relaunch([`${part}:9999`]);
  await expect(window.notices).toContainText("FinchInstructions.td ends before line 9999");
  expect(window.app.electron.windows()).toHaveLength(1);
});

test("a finding opens the same place in a colleague's checkout", async ({ launch, relaunch, scratch }) => {
  const [mine, theirs] = ["mine", "theirs"].map((name) => {
    scratch.write(`${name}/.git/HEAD`, "");
    return join(scratch.copy(dirname(EXAMPLE), `${name}/lib`), "Finch.td");
  });
  const window = await Workbench.of(launch([mine, "-DMINE", "--query=is:ALUInst", "--record=SUB32ri_S.Inst"]));
  await window.button("Bits 11-0: imm{11-0}").click();
  await expect(new SourcePane(window).title).toHaveText("FinchFormats.td:63");
  await window.button("Share this place").click();
  await window.page.getByRole("menuitem", { name: "Copy as a command" }).click();
  await expect
    .poll(() => window.app.clipboard())
    .toBe(
      "tdscope open lib/Finch.td -D MINE --record SUB32ri_S.Inst --bits 11-0 --query is:ALUInst --source lib/FinchFormats.td:63",
    );
  await window.app.menu("copyLink");
  await expect.poll(() => window.app.clipboard()).toMatch(/^tdscope:/);
  const link = await window.app.clipboard();

  const other = await Workbench.of(window.app.windowOpenedBy(() => relaunch([link], dirname(theirs))));
  expect((await other.app.loaded()).setup).toMatchObject({ root: theirs, defines: ["MINE"] });
  await expect(other.title).toHaveText("SUB32ri_S");
  await expect(other.button("Bits 11-0")).toBeVisible();
  await expect(other.pane("Lists").getByRole("combobox")).toHaveValue("is:ALUInst");
  await expect(new SourcePane(other).title).toHaveText("FinchFormats.td:63");

  await test.step("so does the chosen part of a value", async () => {
    await window.goTo("ADD32ri.InOperands");
    await new Answer(new Explanation(window)).part("simm12:$imm").click();
    await window.app.call("runCommand", { id: "copyLink" });
    await expect.poll(() => window.app.clipboard()).toContain("&part=");
    await relaunch([await window.app.clipboard()], dirname(theirs));
    await expect(new Answer(new Explanation(other)).why).toContainText("$imm");
  });

  await test.step("a number that means another record here is refused", async () => {
    await relaunch([theirs, "-DMINE", "--record=anonymous_0", "--label=Other<1>"]);
    await expect(other.notices).toContainText("The one that was meant is Other<1>");
    await expect(other.title).toHaveText("Finch.td");
  });

  await test.step("a pasted link asks for a checkout that is not known, and cannot leave it", async () => {
    await other.goTo("tdscope://open/../mine/lib/Finch.td");
    await expect(other.notices).toContainText("stay inside the checkout");
    await other.app.answerDialogs(dirname(scratch.write("third/b.td", "def Third;")));
    const third = await Workbench.of(other.app.windowOpenedBy(() => other.goTo("tdscope://open/b.td?record=Third")));
    await expect(third.title).toHaveText("Third");
  });

  await window.app.close();
  const { files } = JSON.parse(readFileSync(scratch.path("user-data/settings.json"), "utf8"));
  expect(files.find(({ path }: { path: string }) => path === theirs).overrides).toEqual({});
});

test("loads that run at once stay within one budget between them", async ({ scratch }) => {
  const budget = 200 * 2 ** 20;
  const path = scratch.write(
    "huge.td",
    'foreach i = 0...1999 in foreach j = 0...1999 in def D#i#_#j { string s = i#"_"#j; }',
  );
  let ledger: Int32Array = new Int32Array();
  const pool = new ThreadPool((share) => {
    ledger = share.ledger;
    return startWorker(pathToFileURL(join(PROJECT, "dist/engine-worker.js")), share);
  }, budget);
  const notices: string[] = [];
  const host: SessionHost = {
    onState() {},
    onNotice: ({ text }) => notices.push(text),
    onOpened() {},
    shouldReloadOnChange: () => false,
  };
  const sessions = [0, 1, 2].map(() => new Session(pool, host));
  try {
    // Each is told that the whole budget is free, so alone each would fill it.
    await Promise.all(sessions.map((session) => session.open({ path })));
    const heldMebibytes = ledger.reduce((sum, held) => sum + held);
    expect(heldMebibytes).toBeGreaterThan(50);
    expect(heldMebibytes).toBeLessThan(300);
    expect(sessions.map(({ state }) => state.database?.errors)).toEqual([1, 1, 1]);
    expect(notices).toContain("All windows share the memory. Close another one, and reload this.");
  } finally {
    for (const session of sessions) session.close();
    await pool.close();
  }
});
