import { BASE, TOY } from "../engine/meaning/target.ts";
import { expect, test } from "./fixture.ts";
import { Workbench } from "./pages/workbench.ts";

test("a register, a class and a processor say what they mean, and are found by their other names", async ({
  launch,
  scratch,
}) => {
  scratch.write("base.td", BASE);
  const window = await Workbench.of(launch([scratch.write("Toy.td", TOY)]));
  const meaning = window.page.getByRole("tree", { name: "Meaning" });

  await window.goTo("a1");
  await expect(window.title).toHaveText("R1");
  await window.tab("Register").click();
  await expect(meaning.getByRole("treeitem")).toContainText(["Register classes 2", "GPR Toy.td:8", "NoR0 through GPR"]);
  await window.expectAccessible();
  await window.link(meaning, "NoR0").click();
  await expect(window.tab("Members")).toHaveAttribute("aria-selected", "true");
  await expect(meaning.getByRole("treeitem").first()).toHaveText("Members 7");

  await window.goTo("/elsewhere/Toy.td:13:5: error: something is wrong");
  await expect(window.title).toHaveText("ADD");
  await window.tab("Fields").click();
  await window.pick(window.field("Defs"));
  await window.button("Flatten").click();
  await window.link(window.dialog("ADD.Defs"), "R0").click();
  await expect(window.title).toHaveText("R0");

  await window.tab("Used").click();
  await expect(window.page.getByRole("tree", { name: "Used by" })).toContainText("MemberList takes it out");
  await window.page.getByRole("checkbox", { name: "Flatten lists" }).check();
  await expect(window.page.getByRole("tree", { name: "Flattened users" })).toContainText("ADD through D0");

  await window.goTo("toy-1");
  await window.tab("Features").click();
  await expect(meaning).toContainText("FeatureF through FeatureV → FeatureD");
});
