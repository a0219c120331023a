import * as v from "valibot";
import { describeProblem, type Problem } from "../browse/problems.ts";
import { diffAgainst } from "../compare/baselines.ts";
import type { Database, Work } from "../database.ts";
import { slowQuestion, type Question } from "../question.ts";
import { diagnosticOf, lint, ofChanged, type LintResult } from "./findings.ts";
import type { LintRule } from "./rule.ts";

const lintSchema = v.object({
  /** Which warnings: `changed` needs the baseline `edit`, and `faulty` is what is left to show without one. */
  warnings: v.picklist(["all", "changed", "faulty"]),
  count: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});

export interface LintPage extends Omit<LintResult, "findings"> {
  readonly total: number;
  /** These come first, and the rest of `total` are warnings. */
  readonly errors: number;
  readonly rows: readonly Problem[];
  /** How many warnings are not in `total`. */
  readonly leftOut: number;
}

export function lintQuestions(rulesOf: (database: Database) => readonly LintRule[]): {
  lint: Question<typeof lintSchema, LintPage>;
} {
  return {
    lint: slowQuestion(lintSchema, function* (database, { warnings, count }): Work<LintPage> {
      const { findings, ...result } = yield* lint(database, rulesOf(database));
      const needsDiff = warnings === "changed" && findings.some(({ severity }) => severity === "warning");
      const diff = needsDiff
        ? yield* diffAgainst(database, "edit", { valuesOnly: false, ignoredFields: [] })
        : undefined;
      const shown = warnings === "all" ? findings : ofChanged(database, findings, diff);
      const rows = shown.slice(0, count).map((finding) => describeProblem(database, diagnosticOf(database, finding)));
      const errors = shown.filter(({ severity }) => severity === "error").length;
      return { ...result, total: shown.length, errors, rows, leftOut: findings.length - shown.length };
    }),
  };
}
