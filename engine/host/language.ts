import { extname } from "node:path";
import type { Language } from "../inspect/database.ts";
import { isBitcode } from "../metadata/bitcode.ts";
import type { Files } from "./include-folders.ts";

/** No TableGen file can start in one of these ways. */
const START_OF_IR = /^\s*(?:[;@%!$]|(?:source_filename|target|define|declare|attributes|module)\s)/;

/** By the extension, or, for a pipe or an unusual name, by how the file starts. */
export function languageOf(path: string, { reader, limits }: Files): Language {
  const extension = extname(path).toLowerCase();
  if (extension === ".td") return "tablegen";
  if (extension === ".ll" || extension === ".bc") return "metadata";
  const result = reader.read(path, limits);
  return result.kind === "text" && (START_OF_IR.test(result.text) || isBitcode(result.text)) ? "metadata" : "tablegen";
}
