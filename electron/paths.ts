import nativePath, { type PlatformPath } from "node:path";
import { statOf } from "../engine/host/folders.ts";

/** Windows takes either slash and either case. */
export function isSamePath(a: string, b: string, path: PlatformPath = nativePath): boolean {
  return path.relative(a, b) === "";
}

export function kindOf(path: string): "file" | "folder" | "missing" {
  const stats = statOf(path);
  return stats === undefined ? "missing" : stats.isDirectory() ? "folder" : "file";
}
