import { LoadedDatabase } from "./api/database.ts";
import { Loader } from "./api/loader.ts";
import type { Database, LoadOptions } from "./api/types.ts";

export { TdscopeError } from "./api/error.ts";
export type * from "./api/types.ts";

/**
 * Loads a TableGen or LLVM IR file on the calling thread. Faults in the input do not reject: see `ok` and
 * `diagnostics`.
 */
export async function load(path: string, options: LoadOptions = {}): Promise<Database> {
  const { files, discovery, root, includeDirs, defines, llvmVersion, dump } = options;
  if (typeof path !== "string") throw new TypeError("load needs a path, as a string");
  for (const [name, list] of Object.entries({ includeDirs, defines })) {
    if (list !== undefined && !Array.isArray(list)) throw new TypeError(`${name} must be an array of strings`);
  }
  if (llvmVersion !== undefined && !Number.isInteger(llvmVersion))
    throw new TypeError("llvmVersion must be an integer");
  if (dump !== undefined && !(Number.isInteger(dump) && dump > 0))
    throw new TypeError("dump must be an integer from 1 up");
  const loader = new Loader({ path, root, includeDirs, defines, llvmVersion, dump }, discovery);
  loader.put(files ?? {});
  const loaded = await loader.load();
  const { language } = loaded.database;
  return new LoadedDatabase(
    loader,
    loaded,
    ...(await Promise.all([language.explainer(), language.sourceModel(), language.calculator?.()])),
  );
}
