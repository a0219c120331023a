import { memoize } from "../../context/memoize.ts";
import type { Diagnostic } from "../../context/diagnostics.ts";
import { NO_POSITION } from "../../context/sources.ts";
import type { Diff } from "../compare/diff.ts";
import type { Database, Work } from "../database.ts";
import { append, Recent } from "../query/caches.ts";
import { stage } from "../query/steps.ts";
import type { Fault, LintRule } from "./rule.ts";

const OTHERS_NOTED = 4;

export interface Finding extends Fault {
  readonly rule: string;
}

export interface LintResult {
  /** Errors first, then in the order of the load. */
  readonly findings: readonly Finding[];
  readonly checked: readonly Pick<LintRule, "name" | "finds">[];
  /** The rules that had nothing to check, by their reason. */
  readonly skipped: readonly { readonly names: readonly string[]; readonly reason: string }[];
  /** Why no rule was run, if none was. */
  readonly whyNothing: string | undefined;
}

/** `rules` are those of the database's language. The result is kept. */
export function lint(database: Database, rules: readonly LintRule[]): Work<LintResult> {
  return database.index(results).get("", () => runRules(database, rules));
}

/**
 * The findings to show unless all are asked for: the errors, what may be errors, and the warnings about a def that has an
 * error or that the diff adds or changes.
 */
export function ofChanged({ model }: Database, findings: readonly Finding[], diff: Diff | undefined): Finding[] {
  const faulty = new Set(findings.flatMap(({ severity, records }) => (severity === "error" ? records : [])));
  const changed = new Set(
    diff?.changes.flatMap(({ status, record }) =>
      record.kind === "def" && (status === "added" || status === "changed") ? [record.name] : [],
    ),
  );
  return findings.filter(
    ({ records, mayBeError }) =>
      mayBeError || records.some((each) => faulty.has(each) || changed.has(model.nameOf(each))),
  );
}

/** So that a finding is shown as the load's own problems are. */
export function diagnosticOf({ model }: Database, { rule, severity, message, records }: Finding): Diagnostic {
  const [record, ...others] = records;
  const makers = model.originOf(record).slice(0, -1).reverse();
  const notes = [
    ...makers.map((position) => ({ position, text: "made through this statement" })),
    ...others
      .slice(0, OTHERS_NOTED)
      .map((other) => ({ position: model.positionOf(other), text: `'${model.nameOf(other)}' is defined here` })),
  ].filter(({ position }) => position !== NO_POSITION);
  return { severity, code: rule, text: message, position: model.positionOf(record), notes };
}

function results(): Recent<LintResult> {
  return new Recent(1);
}

function* runRules(database: Database, rules: readonly LintRule[]): Work<LintResult> {
  const { language, context, model } = database;
  const none = { findings: [], checked: [], skipped: [] };
  if (rules.length === 0) return { ...none, whyNothing: `there are no lint rules for ${language.words.language}` };
  // What an error kept from being made would be reported as missing.
  if (context.diagnostics.errorCount > 0) return { ...none, whyNothing: "lint needs a load without errors" };
  const findings: Finding[] = [];
  const checked: LintResult["checked"][number][] = [];
  const reasons = new Map<string, string[]>();
  for (const [index, rule] of rules.entries()) {
    const [name, from, to] = [rule.name, index / rules.length, (index + 1) / rules.length];
    const reason = rule.whyNot(database);
    if (reason !== undefined) {
      append(reasons, reason, name);
      continue;
    }
    checked.push({ name, finds: rule.finds });
    for (const fault of yield* stage(from, to, rule.check(database))) findings.push({ rule: name, ...fault });
  }
  const placeOf = memoize(({ records }: Finding) => model.originOf(records[0])[0]);
  findings.sort(
    (left, right) =>
      Number(left.severity !== "error") - Number(right.severity !== "error") || placeOf(left) - placeOf(right),
  );
  const skipped = [...reasons].map(([reason, names]) => ({ names, reason }));
  const whyNothing =
    checked.length > 0 ? undefined : `no lint rule applies, since ${[...reasons.keys()].join(" and ")}`;
  return { findings, checked, skipped, whyNothing };
}
