import type { ContextOptions } from "../../context/context.ts";
import { loadMetadata } from "../index.ts";
import { Database } from "../../inspect/database.ts";
import { MetadataModel } from "./model.ts";

export function openMetadata(path: string, options: ContextOptions): Database {
  const context = loadMetadata(path, options);
  return new Database("metadata", context, new MetadataModel(context));
}
