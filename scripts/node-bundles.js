// How code for Node is bundled, for the package and for the editor's extension.
import { join } from "node:path";
import { build } from "vite";

export const root = join(import.meta.dirname, "..");
export const common = { configFile: false, logLevel: "warn", publicDir: false };

/** What the command's first thread needs to choose a thread. A worker would wait for anything more. */
const start = {
  name: "start",
  test: /engine[\\/]((v8-tuning|command|languages)\.ts|\w+[\\/]language\.ts|host[\\/](streams|system-error)\.ts|cli[\\/]commands[\\/]index\.ts)/,
};

/** All that loading TableGen runs: a group takes what its files import. A call between chunks costs more. */
const evaluator = { name: "evaluator", test: /engine[\\/]tablegen[\\/]inspect[\\/]open\.ts/ };

const FRAME = /engine[\\/]cli[\\/](run-command|terminal)\.ts/;

/**
 * What every command needs, and no more. As one chunk it starts sooner than as twenty small ones. It also takes the
 * shared code that the evaluator imports, or another language would load the evaluator's chunk to get that.
 */
const frame = {
  debugName: "frame",
  name(id, graph) {
    const isShared = !/engine[\\/]tablegen[\\/]/.test(id);
    return isShared && isImportedBy([FRAME, evaluator.test], id, graph) ? "frame" : null;
  },
};

function isImportedBy(patterns, id, graph) {
  const reached = new Set([id]);
  for (const each of reached) for (const importer of graph.getModuleInfo(each)?.importers ?? []) reached.add(importer);
  return [...reached].some((each) => patterns.some((pattern) => pattern.test(each)));
}

export function forNode(outDir, input, output, license = false) {
  return build({
    ...common,
    root,
    ssr: { noExternal: true },
    // Vite would compile each file alone, which leaves `const enum`s as objects. Inlined, a load is much faster.
    oxc: false,
    build: {
      ssr: true,
      license,
      target: "node20",
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        input,
        // V8 can fold a `const`, but must read a `var` each time.
        output: { ...output, topLevelVar: false },
        external: ["electron", "vscode"],
        checks: { ineffectiveDynamicImport: false },
      },
    },
  });
}

/** Flat, so that every chunk finds the workers and the package's root at the same relative path. */
export function withEngine(outDir, entries) {
  const output = { chunkFileNames: "chunk-[name]-[hash].js", codeSplitting: { groups: [start, frame, evaluator] } };
  const input = { ...entries, "engine-worker": "engine/session/threads/worker.ts" };
  return forNode(outDir, input, output, { fileName: "licenses.md" });
}
