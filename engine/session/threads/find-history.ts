import { stampNow, type FileStamp } from "../../host/file-stamp.ts";
import { filesThatMove } from "../../host/git/references.ts";
import { Repository } from "../../host/git/repository.ts";
import { fieldValueIn } from "../../inspect/compare/field-value.ts";
import { pathsOf } from "../../inspect/file-paths.ts";
import { loadDatabase } from "../../load.ts";
import { ValueHistory } from "../../value-history.ts";
import type { HistoryFindings } from "../state.ts";
import type { HistoryReport, HistoryTask } from "./protocol.ts";

/** On a thread of its own, since it takes a database through every commit. It reports after each. */
export async function findHistory(
  { request, subject, memoryBytes }: HistoryTask,
  report: (report: HistoryReport) => void,
): Promise<void> {
  const options = { limits: { memoryBytes } };
  const repository = Repository.around(request.path);
  const stamped = (paths: readonly string[]): FileStamp[] => paths.map((path) => ({ path, stamp: stampNow(path) }));
  const ofHead = stamped(filesThatMove(repository, "HEAD"));
  report({ stamps: ofHead });
  const head = repository.resolve("HEAD");
  const loaded = await loadDatabase(request, { ...options, isUpdatable: true });
  report({ stamps: [...ofHead, ...stamped(pathsOf(loaded.database))] });
  const working = fieldValueIn(loaded.database, subject);
  const isKnown = loaded.database.context.diagnostics.errorCount === 0;
  let findings: HistoryFindings = { entries: [], commits: 0, gaps: [] };
  for await (const event of new ValueHistory(repository, request, loaded, subject, options).from(head)) {
    const { entries, commits, gaps } = findings;
    if (event.kind === "start") {
      const differs = isKnown && working?.fingerprint !== event.value?.fingerprint;
      const entry = { before: event.value?.shown, after: working?.shown, skipped: event.skipped };
      findings = { ...findings, entries: differs ? [entry] : [] };
    } else if (event.kind === "change") {
      const { commit, before, after, skipped } = event.change;
      const entry = { commit, before: before?.shown, after: after?.shown, skipped };
      findings = { entries: [...entries, entry], commits: commits + 1, gaps };
    } else {
      findings = { entries, commits: commits + 1, gaps: event.kind === "gap" ? [...gaps, event.reason] : gaps };
    }
    report(findings);
  }
}
