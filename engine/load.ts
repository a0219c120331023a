import type { ContextOptions, FileReader } from "./context/context.ts";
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
}

/**
 * Loads a file of any language, and only that language's code. Bad input never throws: the database then holds
 * the diagnostics, and what was defined before them.
 */
export async function loadDatabase(request: LoadRequest, options: LoadOptions = {}): Promise<LoadResult> {
  const reader = new CachingReader(options.reader ?? new DiskReader());
  const files = { reader, limits: { ...DEFAULT_LIMITS, ...options.limits } };
  const contextOptions = { ...files, onProgress: options.onProgress, onTooDeep: options.onTooDeep };
  try {
    const language = languageOf(request.path, files);
    const evaluator = await language.evaluator();
    const evaluate: Evaluate = ({ root, includeDirs, defines, llvmVersion }, findInclude) => {
      const chosen = { includeDirs: includeDirs.map(({ path }) => path), findInclude, defines, llvmVersion };
      const { context, model } = evaluator.evaluate(root, { ...contextOptions, ...chosen });
      return new Database(language, context, model);
    };
    if (language.can.setup && options.discovery !== false) return await loadWithDiscovery(request, evaluate, files);
    const setup = plainSetup(language.can.setup ? request : { ...request, root: undefined });
    return { database: evaluate(setup), setup, placesTried: reader.pathsTried };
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
