import { TestRepository } from "../engine/git/repository.ts";
import { expect, test } from "./fixture.ts";
import { ChangesPage } from "./pages/comparing.ts";
import { Workbench } from "./pages/workbench.ts";

const ROOT = { "root.td": 'include "formats.td"\ninclude "part.td"\n' };
const formats = (size: number) => ({ "formats.td": `multiclass Op { def rr { int size = ${size}; } }\n` });
const part = (more = "") => ({ "part.td": `defm ADD : Op;\n${more}` });

test("Changes shows the difference from HEAD through saves and commits, or from what is picked", async ({
  launch,
  scratch,
}) => {
  const repo = TestRepository.init(scratch.path("repo"), { ...ROOT, ...formats(4), ...part() });
  repo.write(part("def A;"));
  const workbench = await Workbench.of(launch([repo.path("root.td")]));
  const changes = new ChangesPage(workbench.app);
  const pick = async (shown: string, typed: string) => {
    await changes.pane.getByRole("button", { name: shown, exact: true }).click();
    await changes.pane.getByRole("combobox", { name: "Branch, tag or commit" }).fill(typed);
    await workbench.app.page.keyboard.press("Enter");
  };
  await expect(workbench.tab("Changes")).toHaveText("Changes 1");
  await changes.open();
  repo.write(part("def A; def B;"));
  await expect(workbench.tab("Changes")).toHaveText("Changes 2");
  repo.commit("Add two defs");
  await expect(changes.pane.getByText("Nothing changed")).toBeVisible();
  await expect(changes.pane).toContainText("Add two defs");

  await pick("HEAD", "nope");
  await expect(changes.pane).toContainText("'nope' names no commit");
  await pick("nope", "HEAD~");
  await expect(workbench.tab("Changes")).toHaveText("Changes 2");
  await workbench.expectAccessible();
  await pick("HEAD~", "from now");
  await expect(changes.pane.getByText("Nothing changed")).toBeVisible();
  await workbench.app.reloadedBy(() => repo.write(part("def A; def B; def C;")));
  repo.commit("Add two more", part("def A; def B; def C; def D;"));
  await expect(workbench.tab("Changes")).toHaveText("Changes 2");
});

test("a value's history lists the commits that changed it from another file", async ({ launch, scratch }) => {
  const repo = TestRepository.init(scratch.path("repo"), { ...ROOT, ...formats(4), ...part() });
  const commit = repo.commit("Widen <b>all</b>", formats(6));
  repo.commit("Add a def", part("def A;"));
  repo.write(formats(8));
  const workbench = await Workbench.of(launch([repo.path("root.td"), "--record", "ADDrr.size"]));
  const lists = workbench.pane("Lists");
  await workbench.button("Commits that changed this value").click();
  const entries = lists.getByRole("list", { name: "Commits" }).getByRole("listitem");
  await expect(entries).toHaveText([/^Not committed68$/, /^Widen <b>all<\/b>.*Ada.*46$/, /^Start.*4It first appears/]);
  await expect(lists).toContainText("That is all: 3 commits");
  await workbench.expectAccessible();

  await entries.nth(1).getByRole("button", { name: "Copy the commit's hash" }).click();
  await expect.poll(() => workbench.app.clipboard()).toBe(commit);
  await entries
    .nth(1)
    .getByRole("button", { name: /^Show all changes/ })
    .click();
  await expect(lists.getByRole("button", { name: `${commit.slice(0, 10)}~` })).toBeVisible();
  await expect(lists.getByRole("button", { name: "1 added" })).toBeVisible();

  await workbench.tab("History").click();
  repo.commit("Widen again");
  await expect(entries).toHaveText([/^Widen again.*68$/, /^Widen <b>/, /^Start/]);
  repo.write(formats(9));
  await expect(entries).toHaveText([/^Not committed89$/, /^Widen again/, /^Widen <b>/, /^Start/]);
});
