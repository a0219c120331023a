import { diffSnapshots } from "../../inspect/compare/diff.ts";
import { diffSince } from "../../inspect/compare/earlier-state.ts";
import { takeSnapshot } from "../../inspect/compare/take-snapshot.ts";
import { finish } from "../../inspect/database.ts";
import { UsageError, type Command } from "../../command.ts";
import { checkFormat, reportDiff, wantsCauses } from "../diff-report.ts";
import { loadSides } from "../diff-sides.ts";

export const command: Command = {
  summary: "List the records that were added, removed, changed and reordered between two files or revisions",
  operands: ["OLD", "[NEW]"],
  flags: [
    { name: "--rev", value: "REV", help: "Compare one file with a git revision of it, or two revisions as A..B" },
    { name: "--json", help: "Print an object with the arrays added, removed, changed and reordered" },
    { name: "--summary", help: "Print only how many records changed, and in which fields" },
    { name: "--why", help: "Group the changes by the edits that caused them; in JSON, add causes and edits" },
    { name: "--markdown", help: "Print a short summary for a review, grouped by cause" },
    { name: "--explain", value: "REC.FIELD", help: "Print a changed field's old and new explanations side by side" },
    { name: "--exit-code", help: "Exit with 3 if any change is listed" },
    {
      name: "--values-only",
      help: "Leave out fields that only one side has, their types and order, and lists of classes",
    },
    { name: "--ignore-fields", value: "A,B", help: "Leave out these fields; 'class' is the list of classes" },
    { name: "--hide-anonymous", help: "Leave out anonymous records" },
    { name: "--hide-foreign", help: "Leave out records made outside their root file's folder" },
    { name: "--old-include", value: "DIR", help: "An include folder for OLD only; may be repeated" },
    { name: "--new-include", value: "DIR", help: "An include folder for NEW only; may be repeated" },
    { name: "--old-define", value: "NAME", help: "A define for OLD only; may be repeated" },
    { name: "--new-define", value: "NAME", help: "A define for NEW only; may be repeated" },
    { name: "-o", value: "OUT", help: "Write to a file" },
  ],
  details: `-I, -D and --root apply to both sides; a path in one side's tree stands for the
same path in the other's. Anonymous records are matched by content, so
renumbering is no change. Without --exit-code, a difference exits with 0.

With --rev, name one file. REV is a commit to compare the working tree with,
main... for the merge base of main and HEAD, or A..B or A...B for two commits.
A folder in place of the file stands for all the roots that the change reaches.

Examples:
  tdscope diff X86.td --rev HEAD
  tdscope diff X86.td --rev main... --why
  tdscope diff llvm/lib/Target --rev HEAD --summary
  tdscope diff 19/llvm/lib/Target/X86/X86.td 21/llvm/lib/Target/X86/X86.td
  tdscope diff Finch.td Finch.td --new-define FINCH_TINY`,

  async run(invocation) {
    const { operands, has, values } = invocation;
    checkFormat(invocation);
    if (!has("--rev") && operands.length < 2) throw new UsageError("diff needs NEW, or --rev REV");
    if (operands.length > 1 && operands.every((path) => path === "-"))
      throw new UsageError("only one side can be standard input");
    const ignoredFields = values("--ignore-fields").flatMap((list) => list.split(",").map((field) => field.trim()));
    const options = { valuesOnly: has("--values-only"), ignoredFields };
    if (has("--rev")) {
      const { isFormerFolder, loadRevisions } = await import("../diff-revisions.ts");
      if (invocation.isFolder(operands[0]) || isFormerFolder(invocation))
        return (await import("../diff-folder.ts")).diffFolder(invocation, options);
      const { oldState, database } = await loadRevisions(invocation);
      return reportDiff(invocation, finish(diffSince(oldState, database, options)), oldState.inputs, database);
    }
    const [old, current] = await loadSides(invocation, (database) => ({
      snapshot: finish(takeSnapshot(database)),
      database: wantsCauses(invocation) && database.language.causeModel ? database : undefined,
    }));
    const diff = finish(diffSnapshots(old.snapshot, current.snapshot, options));
    return reportDiff(invocation, diff, old.database, current.database);
  },
};
