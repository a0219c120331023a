import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import * as v from "valibot";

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

/** After a crash or a full disk, the file has either its old text or its new text. */
export function writeAtomically(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  const descriptor = openSync(temporary, "w");
  try {
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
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
