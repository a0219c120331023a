import type { ContextOptions, FileReader, UpdateReport } from "./context/context.ts";
import { DEFAULT_LIMITS, type Limits } from "./context/limits.ts";
import { CachingReader } from "./host/caching-reader.ts";
import { DiskReader } from "./host/disk-reader.ts";
import { loadWithDiscovery, plainSetup, type Evaluate, type LoadResult } from "./host/discovery.ts";
import type { LoadRequest } from "./host/setup.ts";
import { Database } from "./inspect/database.ts";
import type { Language } from "./inspect/language.ts";
import { languageByExtension, languageOfText } from "./languages.ts";

export type { LoadResult };

export interface LoadOptions extends Omit<ContextOptions, "reader"> {
  /** The disk when left out. */
  readonly reader?: FileReader;
  /** When false, only the request counts, as with llvm-tblgen. */
  readonly discovery?: boolean;
  /** For an update: into a new context, to be rid of the old one's garbage. */
  readonly isAfresh?: boolean;
}

/**
 * Loads a file of any language, and only that language's code. Bad input never throws: the database then holds
 * the diagnostics, and what was defined before them.
 */
export function loadDatabase(request: LoadRequest, options: LoadOptions = {}): Promise<LoadResult> {
  return loadOrUpdate(request, options, undefined);
}

/**
 * Reads the files of an updatable load again, and evaluates what their changes affect. Where that cannot be done in
 * place, it loads afresh. The earlier database is of no more use, and the root stays as long as it includes the file.
 */
export function updateDatabase(
  earlier: LoadResult,
  request: LoadRequest,
  options: LoadOptions = {},
): Promise<LoadResult> {
  return loadOrUpdate(request, { ...options, isUpdatable: true }, earlier);
}

async function loadOrUpdate(
  request: LoadRequest,
  options: LoadOptions,
  earlier: LoadResult | undefined,
): Promise<LoadResult> {
  const reader = new CachingReader(options.reader ?? new DiskReader());
  const files = { reader, limits: { ...DEFAULT_LIMITS, ...options.limits } };
  const { onProgress, onTooDeep, isUpdatable } = options;
  const contextOptions = { ...files, onProgress, onTooDeep, isUpdatable };
  try {
    const language = languageOf(request.path, files);
    const evaluator = await language.evaluator();
    let updatable = earlier?.database.language === language && !options.isAfresh ? earlier.database : undefined;
    let inPlace: { database: Database; report: UpdateReport } | undefined;
    const evaluate: Evaluate = ({ root, includeDirs, defines, llvmVersion }, findInclude) => {
      const chosen = {
        includeDirs: includeDirs.map(({ path }) => path),
        findInclude,
        defines,
        llvmVersion,
        dump: request.dump,
      };
      const old = updatable;
      updatable = undefined;
      if (old) old.isOutdated = true;
      const updated = old && evaluator.update?.(old, root, { ...contextOptions, ...chosen });
      if (old && updated) {
        inPlace = { database: new Database(language, old.context, updated.model), report: updated.report };
        return inPlace.database;
      }
      const { context, model } = evaluator.evaluate(root, { ...contextOptions, ...chosen });
      return new Database(language, context, model);
    };
    const setup = plainSetup(language.can.setup ? request : { ...request, root: undefined });
    const loaded =
      language.can.setup && options.discovery !== false
        ? await loadWithDiscovery(request, evaluate, files, earlier?.setup)
        : { database: evaluate(setup), setup, placesTried: reader.pathsTried };
    return loaded.database === inPlace?.database ? { ...loaded, update: inPlace.report } : loaded;
  } finally {
    reader.forget();
  }
}

/** By the extension, or, for a pipe or an unusual name, by what the file holds. */
function languageOf(path: string, { reader, limits }: { reader: FileReader; limits: Limits }): Language {
  const named = languageByExtension(path);
  if (named) return named;
  const result = reader.read(path, limits);
  return languageOfText(result.kind === "text" ? result.text : "");
}
