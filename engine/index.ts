import { LoadedDatabase } from "./api/database.ts";
import type { Database, LoadOptions } from "./api/types.ts";
import { DiskReader } from "./host/disk-reader.ts";
import { MemoryReader } from "./host/memory-reader.ts";
import { loadDatabase } from "./load.ts";

export { TdscopeError } from "./api/error.ts";
export type * from "./api/types.ts";

/**
 * Loads a TableGen or LLVM IR file on the calling thread. Faults in the input do not reject: see `ok` and
 * `diagnostics`.
 */
export async function load(path: string, options: LoadOptions = {}): Promise<Database> {
  const { files, discovery, root, includeDirs, defines, llvmVersion } = options;
  if (typeof path !== "string") throw new TypeError("load needs a path, as a string");
  for (const [name, list] of Object.entries({ includeDirs, defines })) {
    if (list !== undefined && !Array.isArray(list)) throw new TypeError(`${name} must be an array of strings`);
  }
  if (llvmVersion !== undefined && !Number.isInteger(llvmVersion))
    throw new TypeError("llvmVersion must be an integer");
  const reader = files ? new MemoryReader(files, new DiskReader()) : new DiskReader();
  const loaded = await loadDatabase({ path, root, includeDirs, defines, llvmVersion }, { reader, discovery });
  const { language } = loaded.database;
  return new LoadedDatabase(loaded, ...(await Promise.all([language.explainer(), language.sourceModel()])));
}
