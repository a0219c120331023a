import { diffSnapshots } from "../../../engine/inspect/compare/diff.ts";
import { takeSnapshot } from "../../../engine/inspect/compare/index.ts";
import { writeJsonReport, writeReport } from "../../../engine/inspect/compare/report.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { databaseOf } from "../table/databases.ts";

type Files = Parameters<typeof databaseOf>[0];
type Field = { field: string; before?: string; after?: string; within?: Field[] };

export const NO_OPTIONS = { valuesOnly: false, ignoredFields: [] };

/** Through a copy, as between threads. */
export const snapshotOf = async (files: Files) => structuredClone(finish(takeSnapshot(await databaseOf(files))));

export async function diffOf(before: Files, after: Files, options = {}) {
  return finish(diffSnapshots(await snapshotOf(before), await snapshotOf(after), { ...NO_OPTIONS, ...options }));
}

/** The JSON report, with a line for each record. */
export function linesOf(found: Awaited<ReturnType<typeof diffOf>>) {
  let json = "";
  writeJsonReport(found, (line) => (json += line));
  const { added, removed, changed, reordered } = JSON.parse(json);
  const describeField = ({ field, before, after, within }: Field): string =>
    within ? `${field}(${within.map(describeField)})` : `${field}: ${before ?? "none"} -> ${after ?? "none"}`;
  return Object.entries<{ kind: string; name: string; fields?: Field[] }[]>({
    added,
    removed,
    changed,
    reordered,
  }).flatMap(([status, records]) =>
    records.map(({ kind, name, fields = [] }) => [status, kind, name, ...fields.map(describeField)].join(" ")),
  );
}

export const diff = async (before: Files, after: Files, options = {}) => linesOf(await diffOf(before, after, options));

export async function report(before: Files, after: Files, options = {}) {
  const lines: string[] = [];
  writeReport(await diffOf(before, after, options), (line) => lines.push(line));
  return lines;
}
