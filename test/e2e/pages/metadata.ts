import type { Locator } from "@playwright/test";
import { startingWith, type Workbench } from "./workbench.ts";

/** The panels of a metadata node, and the Context panel. */
export class Metadata {
  readonly story: Locator;
  readonly steps: Locator;
  readonly selectedStep: Locator;
  readonly notes: Locator;
  readonly frames: Locator;
  readonly uses: Locator;
  readonly graph: Locator;
  readonly entries: Locator;

  constructor(private readonly workbench: Workbench) {
    const { page } = workbench;
    this.story = workbench.pane("Explanation");
    const steps = this.story.getByRole("listbox", { name: "Steps" });
    this.steps = steps.getByRole("option");
    this.selectedStep = steps.getByRole("option", { selected: true });
    this.notes = this.story.getByRole("note");
    this.frames = this.story.getByRole("region", { name: /^Scope/ }).getByRole("listitem");
    this.uses = page.getByRole("listbox", { name: "Uses in the module" }).getByRole("option");
    this.graph = page.getByRole("group", { name: "Neighbourhood graph" });
    this.entries = page.getByRole("listbox", { name: "Entries" }).getByRole("option");
  }

  pool(name: string) {
    return this.workbench.page.getByRole("grid", { name: "Pools" }).getByRole("row", { name: startingWith(name) });
  }
}
