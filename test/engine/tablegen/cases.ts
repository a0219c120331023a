import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const CASES = join(import.meta.dirname, "../../cases");

export const readBytes = (path: string) => readFileSync(path, "latin1");

export function casesIn(folder: "accept" | "reject" | "explain-the-fault") {
  return readdirSync(join(CASES, folder))
    .filter((name) => name.endsWith(".td"))
    .map((name) => {
      const path = join(CASES, folder, name);
      return { name, path, source: readBytes(path), beside: (extension: string) => path.replace(/td$/, extension) };
    });
}
