import nativePath, { type PlatformPath } from "node:path";

/** Windows takes either slash and either case. */
export function isSamePath(a: string, b: string, path: PlatformPath = nativePath): boolean {
  return path.relative(a, b) === "";
}
