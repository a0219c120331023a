import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import * as v from "valibot";
import { replaceFile } from "../../engine/host/replace-file.ts";

export type JsonRead<Value> =
  | { readonly kind: "read"; readonly value: Value }
  | { readonly kind: "missing" }
  /** `keptAs` is where the file now is; nothing if it could not be moved. */
  | { readonly kind: "damaged"; readonly keptAs: string | undefined };

/** A file that cannot be read or fails the schema is set aside, so that nothing overwrites it. */
export function readJsonFile<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): JsonRead<v.InferOutput<Schema>> {
  if (!existsSync(path)) return { kind: "missing" };
  try {
    // Notepad adds a byte-order mark.
    return { kind: "read", value: v.parse(schema, JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""))) };
  } catch {
    return { kind: "damaged", keptAs: setAside(path) };
  }
}

export function writeJsonFile(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, [Buffer.from(`${JSON.stringify(value, undefined, 2)}\n`)]);
}

function setAside(path: string): string | undefined {
  let number = 1;
  while (existsSync(`${path}.damaged-${number}`)) number++;
  try {
    renameSync(path, `${path}.damaged-${number}`);
    return `${path}.damaged-${number}`;
  } catch {
    return undefined;
  }
}
