// A place in a database, as text that opens it in another checkout, and the way back from a link to a checkout.
import { dirname, relative, sep } from "node:path";
import { formatLink } from "../engine/cli/links.ts";
import { optionsOf, parseLink } from "../engine/cli/window-arguments.ts";
import { Project } from "../engine/host/project.ts";
import type { LoadRequest } from "../engine/host/setup.ts";
import type { View } from "../engine/host/view.ts";
import { isInside } from "../engine/is-inside.ts";
import { kindOf } from "./paths.ts";

export interface Finding {
  readonly text: string;
  /** The folder that its paths start from. */
  readonly top: string;
  /** The include folders outside that, which the reader must have in some other way. */
  readonly leftOut: readonly string[];
}

export function describeFinding(
  form: "command" | "link",
  request: LoadRequest,
  view: View,
  platform: string = process.platform,
): Finding {
  const { top } = Project.ofFile(request.path);
  const spell = (path: string): string | undefined =>
    isInside(top, path) ? relative(top, path).replaceAll(sep, "/") || "." : undefined;
  const path = spell(request.path) as string;
  const options = optionsOf(request, view, spell);
  const leftOut = (request.includeDirs ?? []).filter((folder) => spell(folder) === undefined);
  if (form === "link") {
    const text = formatLink(path, options);
    // Throws now what its reader would be told.
    parseLink(text, top);
    return { text, top, leftOut };
  }
  const words = [
    path.replace(/^-/, "./-"),
    ...options.flatMap(([flag, value]) => (value.startsWith("-") ? [`${flag}=${value}`] : [flag, value])),
  ];
  return { text: ["tdscope", "open", ...words.map((word) => quoted(word, platform))].join(" "), top, leftOut };
}

/** The top of the first checkout that has the link's file, of those that these files and folders are in. */
export function checkoutFor(link: string, near: readonly string[]): string | undefined {
  return near
    .map((path) => (kindOf(path) === "folder" ? path : dirname(path)))
    .flatMap((folder) => [new Project(folder).top, folder])
    .find((top) => kindOf(parseLink(link, top).request.path) === "file");
}

/** For a POSIX shell, or for PowerShell. Neither expands anything between single quotes. */
function quoted(word: string, platform: string): string {
  if (/^[\w./:=+-]+$/.test(word)) return word;
  return `'${platform === "win32" ? word.replace(/['‘-‛]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}
