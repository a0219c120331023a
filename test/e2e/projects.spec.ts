import { mkdirSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "./fixture.ts";
import { ChangesPage } from "./pages/comparing.ts";

test("a file that evaluates alone offers the roots that include it", async ({ launch, scratch }) => {
  mkdirSync(scratch.path("kite/.git"), { recursive: true });
  const base = scratch.write("kite/include/kite/KiteBase.td", "class Kite_Op;");
  const ops = scratch.write("kite/include/kite/KiteOps.td", 'include "kite/KiteBase.td"\ndef Lift : Kite_Op;');
  const far = scratch.write("kite/lib/Fold.td", 'include "kite/KiteOps.td"\ndef Fold;');
  const app = await launch([base]);
  const banner = app.page.getByRole("alert").filter({ hasText: "KiteBase.td was loaded alone; 2 roots include it." });
  await banner.getByRole("button", { name: "Choose another" }).click();
  await expect(app.page.getByRole("radio", { name: far })).toBeVisible();
  await app.page.getByRole("button", { name: "Cancel" }).click();
  const loaded = await app.reloadedBy(() => banner.getByRole("button", { name: "Load through KiteOps.td" }).click());
  expect(loaded).toMatchObject({ defs: 1, setup: { root: ops } });
  await expect(banner).toBeHidden();
});

test("files that fit equally well are put to the user", async ({ launch, scratch }) => {
  mkdirSync(scratch.path("kite/.git"), { recursive: true });
  scratch.write("kite/src/kite/Ops.td", "def A;");
  scratch.write("kite/third_party/fork/kite/Ops.td", "def B; def C;");
  const app = await launch([scratch.write("kite/python/Bind.td", 'include "kite/Ops.td"\n')]);
  const choice = app.page.getByRole("button", { name: "third_party/fork" });
  await app.loaded();
  expect(await app.reloadedBy(() => choice.click())).toMatchObject({ errors: 0, defs: 2 });
});

test("a file that comes back, or that hides an included one, is noticed", async ({ launch, scratch }) => {
  mkdirSync(scratch.path("kite/.git"), { recursive: true });
  scratch.write("kite/src/kite/Ops.td", "def A;");
  const app = await launch([scratch.write("kite/python/Bind.td", 'include "kite/Ops.td"\n')]);
  await app.loaded();
  renameSync(scratch.path("kite/src"), scratch.path("away"));
  await expect.poll(async () => (await app.session()).database?.errors).toBe(1);
  expect(await app.reloadedBy(() => renameSync(scratch.path("away"), scratch.path("kite/src")))).toMatchObject({
    defs: 1,
  });
  expect(await app.reloadedBy(() => scratch.write("kite/include/kite/Ops.td", "def B; def C;"))).toMatchObject({
    defs: 2,
  });
});

test("the other side of a comparison has its own tree's folders, and the same root", async ({ launch, scratch }) => {
  for (const [side, part] of Object.entries({ old: "def A;", new: "def A; def B : R;" })) {
    scratch.write(`${side}/.git`, "");
    scratch.write(`${side}/given/Base.td`, `class R; def Header { string side = "${side}"; }`);
    scratch.write(`${side}/T.td`, 'include "Base.td"\ndef Big : R;\ninclude "P.td"\n');
    scratch.write(`${side}/P.td`, part);
  }
  const app = await launch([scratch.path("new/P.td"), "-I", scratch.path("new/given")]);
  await app.loaded();
  const changes = new ChangesPage(app);
  await changes.compareWith({ path: scratch.path("old/P.td") });
  await expect(changes.rows).toHaveText([/^added B/, /^changed Header/]);

  rmSync(scratch.path("old/T.td"));
  await changes.compareWith({ path: scratch.path("old/P.td") });
  await expect(app.page.getByText("P.td is loaded alone")).toBeVisible();
});
