import { isAbsolute, relative, sep } from "node:path";

/** Also true for the folder itself. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
