import type { Locator } from "@playwright/test";
import type { Explanation } from "./explanation.ts";

/** The top of a field's explanation: the value's parts, why one is there, and the evaluated expression. */
export class Answer {
  readonly evaluated: Locator;
  readonly why: Locator;
  /** The supplier, the way, and then each condition. */
  readonly reasons: Locator;

  constructor(private readonly explanation: Explanation) {
    this.evaluated = explanation.pane.getByRole("group", { name: "Evaluated" });
    this.why = explanation.pane.getByRole("group", { name: "Why this part" });
    this.reasons = this.why.getByRole("definition");
  }

  part(name: string) {
    const parts = this.explanation.pane.getByRole("toolbar", { name: "Parts of the value" });
    return parts.getByRole("button", { name, exact: true });
  }

  /** Opens the last name with this text that is still closed. */
  open(name: string) {
    return this.evaluated.getByRole("button", { name, exact: true, expanded: false }).last().click();
  }

  /** They are no part of the line's text. */
  valuesInSource(line: string) {
    const values = this.explanation.source.line(line).locator("[data-value]");
    return values.evaluateAll((all) => all.map((each) => each.getAttribute("data-value")));
  }
}
