import { expect, test } from "./fixture.ts";
import { Explanation } from "./pages/explanation.ts";
import { Workbench } from "./pages/workbench.ts";

test("the tour shows what it says, and the welcome screen has a dialect and IR", async ({ launch }) => {
  const workbench = new Workbench(await launch());
  const { origin, writes, lets } = new Explanation(workbench);
  const { page } = workbench;
  const tour = page.getByRole("complementary", { name: "Tour" });
  const next = () => tour.getByRole("button", { name: "Next" }).click();

  await workbench.button(/^Take the tour/).click();
  await expect(page.getByRole("grid").getByRole("rowheader")).toHaveText(["HALF_LOAD", "WORD_LOAD"]);
  await next();
  await expect(origin).toHaveCount(3);
  await next();
  await expect(writes.filter({ hasText: "Let " })).toHaveCount(3);
  await next();
  await expect(page.getByRole("group", { name: "Encoding of Inst" })).toBeVisible();
  await next();
  await expect(workbench.pane("Record")).toContainText("The condition is false: base.isCommutable = 0.");
  await expect(workbench.pane("Source")).toContainText("FinchInstructions.td:75");
  await workbench.expectAccessible();
  await next();
  await expect(lets.first()).toBeVisible();
  await tour.getByRole("button", { name: "Done" }).click();
  await expect(tour).toBeHidden();

  await workbench.goTo(">close file");
  await workbench.button(/^A dialect/).click();
  await expect(workbench.class("Op")).toBeVisible();
  await workbench.goTo("Sketch_ShearOp?");
  await expect(workbench.pane("Record")).toContainText('The name needs move to be "Shear"');
  await workbench.goTo(">close file");
  await workbench.button(/^IR metadata/).click();
  await expect
    .poll(async () => (await workbench.app.session()).database)
    .toMatchObject({ errors: 0, path: expect.stringMatching(/chain\.ll$/) });
});

test("Help has the manual, with links, pictures and search, and the query reference", async ({ launch }) => {
  const workbench = new Workbench(await launch());
  const manual = workbench.dialog("Manual");
  const title = manual.getByRole("heading", { level: 1 });
  await workbench.button(/^Read the manual/).click();
  await expect(title).toHaveText("Using the window");
  const picture = manual.getByRole("img").first();
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);

  await workbench.link(manual, "Timeline").click();
  await expect(manual.getByRole("heading", { name: "Timeline", exact: true })).toBeInViewport();
  await manual.getByRole("button", { name: "Back" }).click();
  await expect(title).toHaveText("Using the window");
  await manual.getByRole("searchbox").fill("shared instances");
  await manual.getByRole("button", { name: /^Shared instances/ }).click();
  await expect(manual.getByRole("heading", { name: "Shared instances" })).toBeInViewport();

  await manual.getByRole("button", { name: "Close" }).click();
  await workbench.app.menu("queryReference");
  await expect(title).toHaveText("Queries and the def table");
  await workbench.expectAccessible();
});
