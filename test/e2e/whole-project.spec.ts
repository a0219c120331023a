import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { TestRepository } from "../engine/git/repository.ts";
import { DIALECTS } from "../engine/project/dialects.ts";
import { expect, PROJECT, test } from "./fixture.ts";
import { ProjectPage } from "./pages/project.ts";

test("a folder's roots answer together, a row opens its root, and the answers wait", async ({ launch, scratch }) => {
  const repository = TestRepository.init(scratch.path("project"), DIALECTS);
  const window = new ProjectPage(await launch([repository.top]));

  await window.ask("Query", { Query: "is:Opp" });
  await expect(window.banner).toContainText("did you mean 'Op'?");
  await window.ask("Query", { Query: "is:Op -is:anonymous", Columns: "Cost" });
  await window.expectNames("Add", "Add", "Bark", "Div", "Nop");
  await expect(window.rows.last().getByRole("gridcell")).toHaveText(["Nop", "0", "Base.td:12", "Math.td and 1 more"]);
  await window.roots.filter({ hasText: "Pets.td" }).click();
  await window.expectNames("Add", "Bark", "Nop");
  await window.expectAccessible();

  await window.rows.filter({ hasText: "Nop" }).click();
  await expect(window.title).toHaveText("Nop");
  expect((await window.app.loaded()).setup.root).toBe(repository.path("pets/Pets.td"));
  await window.goTo("Pure");
  await window.button("Whole Project").click();
  await expect(window.summary).toHaveText("5 defs · 2 roots answered");

  await window.ask("Used by");
  await window.expectNames("Add", "Bark", "Nop");
  await window.ask("Heirs", { Class: "Cheap" });
  await window.expectNames("MathOp", "Add", "Bark");
  await window.rows.first().click();
  await expect(window.title).toHaveText("MathOp");
  await window.app.menu("showProject");
  await window.ask("Lets");
  await window.expectNames('Doc = "cheap"');
  await window.rows.first().click();
  await expect(window.pane("Source")).toContainText('let Doc = "cheap"');
  await window.app.menu("showProject");

  repository.write({ "Broken.td": "def X : Missing;" });
  repository.replace("math/Math.td", "Cost = 3", "Cost = 4");
  await window.ask("Changes", { Revision: "nowhere" });
  await expect(window.banner).toContainText("There is no answer'nowhere' names no commit");
  await window.ask("Changes", { Revision: "HEAD" });
  await expect(window.summary).toHaveText("1 change · 1 root changed · 1 not reached by the change · 1 failed");
  await expect(window.banner).toContainText("Broken.td:1: the class 'Missing' is not defined");
  await expect(window.page.getByRole("region", { name: "Change" })).toContainText("Cost: 3 -> 4");
  await window.expectAccessible();
  await window.button("Open in Math.td").click();
  await expect(window.title).toHaveText("Add");
});

test("cancelling or leaving a question stops its threads", async ({ launch, scratch }) => {
  const endless = "foreach a = !range(7000) in foreach b = !range(7000) in if !eq(a, -1) then def;";
  for (const name of ["A", "B"]) scratch.write(`project/${name}.td`, endless);
  const window = new ProjectPage(await launch([scratch.path("project")]));
  await expect(window.tab("Roots")).toBeVisible();
  const workers = await window.app.watchWorkers();
  for (const way of ["Cancel", "Close"]) {
    await window.ask("Lets");
    await expect(window.page.getByText("0 of 2 roots loaded")).toBeVisible();
    await window.button(way).click();
    await expect(window.page.getByRole("progressbar")).toBeHidden();
    await expect.poll(() => workers.evaluate(({ size }) => size)).toBe(0);
  }
});

test("the built command loads a folder's roots on threads of their own", ({ scratch }) => {
  const repository = TestRepository.init(scratch.path("project"), DIALECTS);
  repository.replace("include/Base.td", "def Nop", "let Cost = 7 in def Nop");
  const run = (...words: string[]): unknown =>
    JSON.parse(
      execFileSync(process.execPath, [join(PROJECT, "dist/cli.js"), ...words], {
        cwd: repository.top,
        encoding: "utf8",
      }),
    );
  const roots = [join("math", "Math.td"), join("pets", "Pets.td")];
  expect(run("query", ".", "Nop", "--columns", "Cost", "--format", "json")).toMatchObject([{ Cost: 7, roots }]);
  expect(run("diff", ".", "--rev", "HEAD", "--json")).toMatchObject({
    roots: roots.map((root) => ({ root, changed: [{ name: "Nop" }] })),
  });
});
