import type { FileReader, Progress } from "../../context/context.ts";
import { DiskReader } from "../../host/disk-reader.ts";
import type { Database } from "../../inspect/database.ts";
import { factsOf } from "../../inspect/language.ts";
import { loadDatabase } from "../../load.ts";
import { fewestStamps, stampNow } from "../../host/file-stamp.ts";
import type { LoadSummary, Task } from "./protocol.ts";

export async function loadAndSummarize(
  { request, memoryBytes, formerFiles = [] }: Extract<Task, { kind: "load" }>,
  onProgress: (progress: Progress) => void,
): Promise<{ database: Database; summary: LoadSummary }> {
  const start = performance.now();
  const stamps = new Map<string, string>();
  const disk = new DiskReader();
  const reader: FileReader = {
    identify: (path) => disk.identify(path),
    read(path, limits) {
      // Before the read, so that an edit during the load is seen afterwards.
      if (!stamps.has(path)) stamps.set(path, stampNow(path));
      return disk.read(path, limits);
    },
  };
  const { database, setup, placesTried } = await loadDatabase(request, { reader, limits: { memoryBytes }, onProgress });

  const { diagnostics, sources } = database.context;
  const files = [...new Set(sources.files.map((file) => file.path))];
  const watched = new Set([request.path, ...files, ...placesTried, ...(setup.missingInclude ? formerFiles : [])]);
  const summary = {
    language: factsOf(database.language),
    setup,
    defs: database.model.defs.length,
    classes: database.model.classes.length,
    errors: diagnostics.errorCount,
    warnings: diagnostics.all.filter(({ severity }) => severity === "warning").length,
    loadMilliseconds: Math.round(performance.now() - start),
    files,
    stamps: fewestStamps([...watched].map((path) => ({ path, stamp: stamps.get(path) ?? stampNow(path) }))),
    ranOutOfMemory: diagnostics.all.some(({ limit }) => limit === "memoryBytes"),
  };
  return { database, summary };
}
