import { onTestFinished } from "vitest";
import type { LoadRequest } from "../../../engine/host/setup.ts";
import { loadDatabase, type LoadOptions } from "../../../engine/load.ts";

/** Loads a file, and gives its set-up with what tests look at. `said` is the text of the errors and their notes. */
export async function open(path: string, request: Partial<LoadRequest> = {}, options?: LoadOptions) {
  const { database, setup, placesTried } = await loadDatabase({ path, ...request }, options);
  const errors = database.context.diagnostics.all.filter(({ severity }) => severity === "error");
  const said = errors.flatMap((error) => [error, ...error.notes].map(({ text }) => text)).join("\n");
  const defs = database.model.defs.map((def) => database.model.nameOf(def));
  const folders = setup.includeDirs.map(({ path, origin }) => [origin, path]);
  return { ...setup, setup, defs, errors, said, folders, placesTried };
}

/** Makes a folder the working one until the test ends. */
export function standIn(folder: string) {
  const home = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(home));
}
