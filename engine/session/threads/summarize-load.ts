import type { FileReader, Progress } from "../../context/context.ts";
import { DiskReader } from "../../host/disk-reader.ts";
import { statOf } from "../../host/folders.ts";
import type { LoadRequest } from "../../host/setup.ts";
import type { Database } from "../../inspect/database.ts";
import { factsOf } from "../../inspect/language.ts";
import { loadDatabase } from "../../load.ts";
import { stampOf } from "../../host/file-stamp.ts";
import type { LoadSummary } from "./protocol.ts";

export async function loadAndSummarize(
  request: LoadRequest,
  memoryBytes: number,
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
  const watched = new Set([request.path, ...files, ...placesTried]);
  const summary = {
    language: factsOf(database.language),
    setup,
    defs: database.model.defs.length,
    classes: database.model.classes.length,
    errors: diagnostics.errorCount,
    warnings: diagnostics.all.filter(({ severity }) => severity === "warning").length,
    loadMilliseconds: Math.round(performance.now() - start),
    files,
    stamps: [...watched].map((path) => ({ path, stamp: stamps.get(path) ?? stampNow(path) })),
    ranOutOfMemory: diagnostics.all.some(({ limit }) => limit === "memoryBytes"),
  };
  return { database, summary };
}

function stampNow(path: string): string {
  return stampOf(statOf(path));
}
