import type { ContextOptions, FileReader } from "./context/context.ts";
import { DEFAULT_LIMITS } from "./context/limits.ts";
import { CachingReader } from "./host/caching-reader.ts";
import { DiskReader } from "./host/disk-reader.ts";
import { languageOf } from "./host/language.ts";
import { loadWithDiscovery, plainSetup, type Evaluate, type Loaded } from "./host/discovery.ts";
import type { LoadRequest } from "./host/setup.ts";

export type { Loaded };

export interface LoadOptions extends Omit<ContextOptions, "reader"> {
  /** The disk when left out. */
  readonly reader?: FileReader;
  /** When false, only the request counts, as with llvm-tblgen. */
  readonly discovery?: boolean;
}

/**
 * Loads a file of either language, and only that language's code. Bad input never throws: the database then holds
 * the diagnostics, and what was defined before them.
 */
export async function loadDatabase(request: LoadRequest, options: LoadOptions = {}): Promise<Loaded> {
  const reader = new CachingReader(options.reader ?? new DiskReader());
  const files = { reader, limits: { ...DEFAULT_LIMITS, ...options.limits } };
  const contextOptions = { ...files, onProgress: options.onProgress, onTooDeep: options.onTooDeep };
  try {
    const language = languageOf(request.path, files);
    const evaluate = await (language === "metadata" ? metadata : tableGen)(contextOptions);
    if (language === "tablegen" && options.discovery !== false)
      return await loadWithDiscovery(request, evaluate, files);
    const setup = plainSetup(language, request);
    return { database: evaluate(setup), setup };
  } finally {
    reader.forget();
  }
}

async function tableGen(options: ContextOptions): Promise<Evaluate> {
  const { openTableGen } = await import("./tablegen/inspect/open.ts");
  return ({ root, includeDirs, defines, llvmVersion }) =>
    openTableGen(root, { ...options, includeDirs: includeDirs.map(({ path }) => path), defines, llvmVersion });
}

async function metadata(options: ContextOptions): Promise<Evaluate> {
  const { openMetadata } = await import("./metadata/inspect/open.ts");
  return ({ root }) => openMetadata(root, options);
}
