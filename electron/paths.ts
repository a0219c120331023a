import { statSync } from "node:fs";
import nativePath, { type PlatformPath } from "node:path";

/** Windows takes either slash and either case. */
export function isSamePath(a: string, b: string, path: PlatformPath = nativePath): boolean {
  return path.relative(a, b) === "";
}

export function kindOf(path: string): "file" | "folder" | "missing" {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return "missing";
  }
}
