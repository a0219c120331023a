// What `diff FOLDER --rev REV` prints.
import { countsLine, type WriteLine } from "../inspect/compare/change-text.ts";
import { writeFieldCounts } from "../inspect/compare/report.ts";
import type { DiffOptions } from "../inspect/compare/sides.ts";
import { joinChanges, type SharedChange, type ToldChange } from "../inspect/project/changes.ts";
import { append } from "../inspect/query/caches.ts";
import { columns, counted } from "../inspect/report/layout.ts";
import { escapeControls } from "../inspect/text.ts";
import { code, writeMarkdownReview } from "../inspect/why/markdown.ts";
import { writeReview } from "../inspect/why/report.ts";
import { joinReviews, type Review } from "../inspect/why/review.ts";
import type { ProjectDiff } from "../project/diff.ts";
import { UsageError, type Invocation } from "../command.ts";
import { wantsCauses } from "./diff-report.ts";
import { noteBorrowed, refuseTwoFiles } from "./diff-revisions.ts";

const ROOTS_IN_A_HEADING = 3;
const ROOTS_IN_MARKDOWN = 12;

export async function diffFolder(invocation: Invocation, options: DiffOptions): Promise<void> {
  const { operands, has, value, openProject, out } = invocation;
  refuseTwoFiles(invocation);
  if (has("--explain")) throw new UsageError("--explain is about one record, so name its root instead of a folder");
  const project = await openProject(operands[0]);
  const diff = await project.diff(value("--rev") as string, {
    ...options,
    hideAnonymous: has("--hide-anonymous"),
    hideForeign: has("--hide-foreign"),
    form: has("--json") ? "json" : has("--markdown") ? "markdown" : "text",
    findsCauses: wantsCauses(invocation),
  });
  noteBorrowed(invocation, diff.borrowed, "on both sides");
  if (has("--exit-code") && diff.changed.length > 0) invocation.foundDifference();
  const write: WriteLine = (line) => out.writeLine(line);
  const nameOf = (root: string): string => escapeControls(project.shortName(root));
  if (has("--json")) return writeJson(diff, write);
  if (has("--markdown")) return writeMarkdown(diff, nameOf, write);

  const changes = joinChanges(diff.changed.map(({ root, part }) => ({ root, part: part.changes })));
  if (has("--why")) {
    const review = reviewOf(diff);
    writeReview(review, ({ lines }) => lines, write, has("--summary"));
    if (review.others.length > 0) write("");
  } else if (has("--summary")) writeFieldCounts(changes, write);
  else writeByRoots(changes, nameOf, write);
  columns(rootRows(diff, nameOf), Infinity).forEach(write);
  write(totalsLine(diff));
}

/** What most roots share comes first. */
function writeByRoots(changes: readonly SharedChange[], nameOf: (root: string) => string, write: WriteLine): void {
  const byRoots = new Map<string, SharedChange[]>();
  for (const change of changes) append(byRoots, change.roots.join("\n"), change);
  for (const group of [...byRoots.values()].sort(([left], [right]) => right.roots.length - left.roots.length)) {
    const { roots } = group[0];
    const names = roots.slice(0, ROOTS_IN_A_HEADING).map(nameOf);
    if (roots.length > names.length) names.push(`${roots.length - names.length} more`);
    write(`In ${[names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ")}:`);
    for (const { lines } of group) lines.forEach((line) => write(line));
    write("");
  }
}

function writeMarkdown(diff: ProjectDiff, nameOf: (root: string) => string, write: WriteLine): void {
  write(`**${totalsLine(diff)}.**`);
  const rows = rootRows(diff, (root) => code(nameOf(root)));
  if (rows.length > 0) write("");
  for (const [root, what] of rows.slice(0, ROOTS_IN_MARKDOWN)) write(`- ${root}: ${what}`);
  if (rows.length > ROOTS_IN_MARKDOWN) write(`- and ${rows.length - ROOTS_IN_MARKDOWN} more`);
  writeMarkdownReview(reviewOf(diff), ({ lines }) => lines, write);
}

function reviewOf({ changed, unchanged, failures }: ProjectDiff): Review<ToldChange> {
  const parts = [...changed, ...unchanged].map(({ part }) => part);
  const leftOut = parts.reduce((sum, part) => sum + part.leftOut, 0);
  const review = joinReviews(
    parts.flatMap(({ review }) => review ?? []),
    leftOut,
  );
  return failures.length === 0 ? review : { ...review, scope: " in the roots that loaded" };
}

function rootRows({ changed, unchanged, failures }: ProjectDiff, nameOf: (root: string) => string): string[][] {
  const notable = [...changed, ...unchanged.filter(({ part }) => part.leftOut > 0 || part.fate)];
  return [
    ...failures.map(({ root, side }) => [nameOf(root), `fails to load${side ? ` on the ${side} side` : ""}`]),
    ...notable.map(({ root, part }) => {
      const fate = part.fate === "renamed" ? `was ${nameOf(part.oldRoot)}` : part.fate && `the root was ${part.fate}`;
      return [nameOf(root), countsLine(part) + (fate ? ` (${fate})` : "")];
    }),
  ];
}

function totalsLine({ changed, unchanged, unreached, failures }: ProjectDiff): string {
  const total = changed.length + unchanged.length + unreached.length + failures.length;
  const hidden = unchanged.filter(({ part }) => part.leftOut > 0).length;
  const others = Object.entries({
    "failed to load": failures.length,
    "with all changes left out": hidden,
    unchanged: unchanged.length - hidden,
    "not reached by the change": unreached.length,
  }).flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []));
  return [`${changed.length} of ${counted(total, "root")} changed`, ...others].join("; ");
}

/** Each root's object is that of its own diff, with more keys at its start. */
function writeJson({ changed, unchanged, unreached, failures }: ProjectDiff, write: WriteLine): void {
  write('{\n  "roots": [');
  changed.forEach(({ root, part: { fate, oldRoot, json } }, index) => {
    write(`    ${JSON.stringify({ root, fate, oldRoot: fate === "renamed" ? oldRoot : undefined }).slice(0, -1)},`);
    for (const line of json.slice(1, -1)) write(`    ${line}`);
    write(index < changed.length - 1 ? "    }," : "    }");
  });
  write("  ],");
  const rest = { unchanged: unchanged.map(({ root }) => root), unreached, failed: failures };
  write(JSON.stringify(rest, undefined, 2).slice("{\n".length));
}
