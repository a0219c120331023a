import { resolve } from "node:path";
import type { LoadRequest } from "../host/setup.ts";
import type { View } from "../host/view.ts";
import { checkDefines, COMMON_FLAGS, parseArguments, requestOf } from "./arguments.ts";
import { UsageError, type Syntax } from "../command.ts";

/** What the window is asked to show. Paths are absolute. */
export interface WindowRequest {
  readonly request?: LoadRequest;
  readonly view?: View;
}

export const openSyntax: Syntax = {
  name: "open",
  summary: "Open the window, on a file or a folder if one is given",
  operands: ["[FILE]"],
  flags: [{ name: "--record", value: "NAME[.FIELD]", help: "Go to this record, or explain this field" }],
  details: `The word 'open' can be left out. A folder lists its roots.

Example:
  tdscope llvm/lib/Target/X86/X86.td --record ADD32rr.Constraints`,
};

/** Reads the arguments after `open`. Throws `UsageError`. */
export function parseWindowArguments(words: readonly string[], cwd: string): WindowRequest {
  const args = parseArguments(openSyntax, words, COMMON_FLAGS);
  const [path] = args.operands;
  if (path === undefined) {
    const stray = [...openSyntax.flags, ...COMMON_FLAGS].find(({ name }) => args.has(name));
    if (stray) throw new UsageError(`${stray.name} needs a FILE to apply to`);
    return {};
  }
  if (path === "-") throw new UsageError("the window cannot open standard input");
  const { root, includeDirs = [], defines, llvmVersion } = requestOf(path, args);
  checkDefines(defines);
  // What was not given stays out, so that it does not hide what the window remembers for the file.
  const request: LoadRequest = {
    path: resolve(cwd, path),
    ...(root !== undefined && { root: resolve(cwd, root) }),
    ...(args.has("-I") && { includeDirs: includeDirs.map((folder) => resolve(cwd, folder)) }),
    ...(args.has("-D") && { defines }),
    ...(llvmVersion !== undefined && { llvmVersion }),
  };
  const record = args.value("--record");
  return { request, view: record === undefined ? undefined : { record } };
}

/** Each flag is one word, because Chromium moves flags away from separate values when it hands arguments over. */
export function formatWindowArguments({ request, view }: WindowRequest): string[] {
  if (!request) return [];
  const { path, root, includeDirs = [], defines = [], llvmVersion } = request;
  const options = Object.entries({ root, llvm: llvmVersion, record: view?.record }).filter(
    ([, value]) => value !== undefined,
  );
  return [
    ...includeDirs.map((folder) => `-I=${folder}`),
    ...defines.map((name) => `-D=${name}`),
    ...options.map(([name, value]) => `--${name}=${value}`),
    path,
  ];
}
