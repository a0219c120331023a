import { finish, type Database } from "../../inspect/database.ts";
import { diagnosticOf, lint, ofChanged, type Finding, type LintResult } from "../../inspect/lint/findings.ts";
import { locate } from "../../inspect/location.ts";
import { counted } from "../../inspect/report/layout.ts";
import { UsageError, type Command } from "../../command.ts";
import { DiagnosticFormatter } from "../diagnostics.ts";
import { loadWithChanges } from "../lint-changes.ts";

export const command: Command = {
  summary: "Find what a backend would refuse, and likely slips in what you changed",
  operands: ["FILE"],
  flags: [
    { name: "--all", help: "Also print the warnings about defs that have not changed" },
    { name: "--rev", value: "REV", help: "Take the changes since a git revision other than HEAD, or of A..B" },
    { name: "--json", help: "Print an array of {rule, severity, file, line, records, message}" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `An error is what a backend of llvm-tblgen would refuse, and makes the exit code
1. A warning is a likely slip, such as an unset bit. Warnings are printed for
the defs that differ from git's HEAD, and for those that have an error.

Examples:
  tdscope lint RISCV.td
  tdscope lint RISCV.td --rev main... --json`,

  async run(invocation) {
    const { has, out, note, foundFaults } = invocation;
    if (has("--all") && has("--rev"))
      throw new UsageError("--rev chooses among the warnings, so it does not go with --all");
    const { database, changes, unchanged } = await loadWithChanges(invocation);
    const result = finish(lint(database, (await database.language.lintRules?.()) ?? []));
    const showsAll = has("--all") || result.findings.every(({ severity }) => severity === "error");
    const shown = showsAll ? result.findings : ofChanged(database, result.findings, changes());
    const leftOut = result.findings.length - shown.length;
    const remarks = [
      ...skippedRules(result),
      ...(leftOut > 0 ? [`${counted(leftOut, "warning")} left out, ${unchanged}; --all prints every one`] : []),
    ];
    if (has("--json")) {
      out.writeJson(shown.map((finding) => findingJson(database, finding)));
      if (result.whyNothing !== undefined) remarks.push(`nothing was checked: ${result.whyNothing}`);
    } else {
      const formatter = new DiagnosticFormatter(false);
      for (const finding of shown) {
        const diagnostic = { ...diagnosticOf(database, finding), text: `${finding.message} [${finding.rule}]` };
        out.write(formatter.format(diagnostic, database.context.sources, "tdscope"));
      }
      out.writeLine(summaryOf(result, shown));
    }
    out.flush();
    for (const remark of remarks) note(remark);
    if (shown.some(({ severity }) => severity === "error")) foundFaults();
  },
};

function findingJson({ context, model }: Database, { rule, severity, records, message }: Finding): object {
  const { file, line, column } = locate(context.sources, model.positionOf(records[0])) ?? {};
  return { rule, severity, file, line, column, records: records.map((record) => model.nameOf(record)), message };
}

function summaryOf({ whyNothing, checked }: LintResult, shown: readonly Finding[]): string {
  if (whyNothing !== undefined) return `nothing was checked: ${whyNothing}`;
  const errors = shown.filter(({ severity }) => severity === "error").length;
  return `${counted(errors, "error")} and ${counted(shown.length - errors, "warning")} from ${counted(checked.length, "rule")}`;
}

function skippedRules({ whyNothing, skipped }: LintResult): string[] {
  if (whyNothing !== undefined) return [];
  return skipped.map(({ names, reason }) => `not checked: ${names.join(", ")}, since ${reason}`);
}
