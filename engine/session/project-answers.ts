// Asks a folder's roots, and lays out their answer as the window shows it.
import type { View } from "../host/view.ts";
import { joinChanges } from "../inspect/project/changes.ts";
import type { ProjectQuery } from "../inspect/project/query.ts";
import type { ProjectRow } from "../inspect/project/question.ts";
import { datumText } from "../inspect/query/data.ts";
import { clipped } from "../inspect/report/layout.ts";
import { pathsIn } from "../inspect/table/columns.ts";
import { askRoots } from "../project/ask.ts";
import { diffProject, type DiffPlan } from "../project/diff.ts";
import { findProjectQuestion } from "../project/questions.ts";
import type { ProjectSetup } from "../project/root-task.ts";
import type { SweepHost } from "../project/sweep.ts";
import type { AnswerRow, ProjectAnswer, ProjectAsked } from "./project-state.ts";

/** The answer is joined in the main process and sent whole, so it has to be small. */
const MOST_ROWS = 10_000;
const CELL_LENGTH = 240;
const MOST_DETAILS = 200;

export async function answerQuestion(
  setup: ProjectSetup,
  roots: readonly string[],
  asked: ProjectAsked,
  host: SweepHost,
): Promise<ProjectAnswer> {
  const { text, hideAnonymous, hideForeign } = asked;
  const columns = [...new Set(pathsIn(asked.columns ?? ""))];
  const filter = { hideAnonymous, hideForeign, most: MOST_ROWS + 1 };
  const { args, headings } = {
    query: { args: { ...filter, query: text, columns } satisfies ProjectQuery, headings: columns },
    usedBy: { args: { ...filter, name: text.trim() }, headings: ["Fields"] },
    heirs: { args: { ...filter, name: text.trim() }, headings: ["Kind", "Through"] },
    lets: { args: { neverWins: true, hideForeign }, headings: ["Verdict", "Loses"] },
  }[asked.question as Exclude<ProjectAsked["question"], "changes">];
  const question = await findProjectQuestion(asked.question);
  const { parts, failures } = await askRoots(setup, roots, question, args, host);
  const all = parts.length === 0 ? [] : (question.join(parts, args) as ProjectRow[]);
  const answered = parts.map(({ root }) => root);
  const rows = all.slice(0, MOST_ROWS).map(({ name, kind, label, file, line, cells, roots }): AnswerRow => ({
    name: label ?? name,
    cells: cells.map((cell) => (cell === undefined ? "" : clipped(datumText(cell), CELL_LENGTH))),
    place: { file, line },
    roots: roots.map((root) => answered.indexOf(root)),
    view: kind === "let" ? { source: { file, line } } : viewOf({ kind, name }),
    isNumbered: label !== undefined,
  }));
  return { headings, rows, isCut: all.length > rows.length, roots: answered.map((path) => ({ path })), failures };
}

export async function answerChanges(
  setup: ProjectSetup,
  plan: DiffPlan,
  { hideAnonymous = false }: ProjectAsked,
  host: SweepHost,
): Promise<ProjectAnswer> {
  const wanted = { valuesOnly: false, ignoredFields: [], hideAnonymous, hideForeign: false, form: "rows" } as const;
  const { changed, unchanged, unreached, failures } = await diffProject(setup, plan, wanted, host);
  const hidden = unchanged.filter(({ part }) => part.leftOut > 0);
  const paths = changed.map(({ root }) => root);
  const all = joinChanges(changed.map(({ root, part }) => ({ root, part: part.changes })));
  const rows = all.slice(0, MOST_ROWS).map(({ status, record, fields, lines, roots }): AnswerRow => {
    const more = lines.length > MOST_DETAILS + 1 ? [`and ${lines.length - MOST_DETAILS - 1} more lines`] : [];
    return {
      name: record.label ?? record.name,
      cells: [`${record.kind} ${status}`, fields.map(({ name }) => name).join(", ")],
      roots: roots.map((root) => paths.indexOf(root)),
      view: status === "removed" ? undefined : viewOf(record),
      isNumbered: record.label !== undefined,
      details: [...lines.slice(1, MOST_DETAILS + 1).map((line) => line.replace(/^ {4}/, "")), ...more],
    };
  });
  return {
    headings: ["Change", "Fields"],
    rows,
    isCut: all.length > rows.length,
    roots: [
      ...changed.map(({ root, part }) => ({ path: root, note: part.fate })),
      ...hidden.map(({ root }) => ({ path: root, note: "all hidden" })),
    ],
    failures,
    quiet: { unchanged: unchanged.length - hidden.length, unreached: unreached.length },
  };
}

function viewOf({ kind, name }: { kind: string; name: string }): View {
  return { record: kind === "def" ? name : `${kind}:${name}` };
}
