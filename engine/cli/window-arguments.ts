import { resolve } from "node:path";
import { statOf } from "../host/folders.ts";
import type { LoadRequest } from "../host/setup.ts";
import type { FileLine, View } from "../host/view.ts";
import { checkDefines, COMMON_FLAGS, parseArguments, requestOf } from "./arguments.ts";
import { UsageError, type Arguments, type Syntax } from "../command.ts";
import { isLink, wordsOfLink, type Option } from "./links.ts";

/** What the window is asked to show. Paths are absolute. */
export interface WindowRequest {
  readonly request?: LoadRequest;
  readonly view?: View;
  /** In place of those two, since only the app knows which checkouts the user has. `cwd` is the first to try. */
  readonly link?: { readonly text: string; readonly cwd: string };
}

export const openSyntax: Syntax = {
  name: "open",
  summary: "Open the window, on a file or a folder if one is given",
  operands: ["[FILE]"],
  flags: [
    { name: "--record", value: "NAME[.FIELD]", help: "Go to this record, or explain this field" },
    { name: "--bits", value: "HIGH-LOW", help: "Explain only these bits of the field" },
    { name: "--part", value: "TEXT", help: "Explain only this part of the field" },
    { name: "--label", value: "TEXT", help: "Go to an anonymous record only if it still reads so" },
    { name: "--tab", value: "NAME", help: "Show this tab of the record, or its 'origin'" },
    { name: "--query", value: "QUERY", help: "Filter the table" },
    { name: "--compare", value: "NAME", help: "Pick this def for the Compare tab" },
    { name: "--source", value: "FILE:LINE", help: "Show this line in the source pane" },
  ],
  details: `The word 'open' can be left out. A folder lists its roots. FILE:LINE opens at what that line made.
A tdscope:// link can stand in place of FILE and the flags.

Examples:
  tdscope llvm/lib/Target/X86/X86.td --record ADD32rr.Constraints
  tdscope llvm/lib/Target/X86/X86InstrSSE.td:340`,
};

/** Reads the arguments after `open`. Throws `UsageError`. */
export function parseWindowArguments(words: readonly string[], cwd: string): WindowRequest {
  const text = words.find(isLink);
  if (text !== undefined) {
    if (words.length > 1) throw new UsageError("a link takes no other arguments");
    parseLink(text, cwd);
    return { link: { text, cwd } };
  }
  const args = parseArguments(openSyntax, words, COMMON_FLAGS);
  const [operand] = args.operands;
  if (operand === undefined) {
    const stray = [...openSyntax.flags, ...COMMON_FLAGS].find(({ name }) => args.has(name));
    if (stray) throw new UsageError(`${stray.name} needs a FILE to apply to`);
    return {};
  }
  if (operand === "-") throw new UsageError("the window cannot open standard input");
  const madeAt = statOf(resolve(cwd, operand)) ? undefined : lineOf(operand, cwd);
  const { root, includeDirs = [], defines, llvmVersion, dump } = requestOf(operand, args);
  checkDefines(defines);
  // What was not given stays out, so that it does not hide what the window remembers for the file.
  const request: LoadRequest = {
    path: madeAt?.file ?? resolve(cwd, operand),
    ...(root !== undefined && { root: resolve(cwd, root) }),
    ...(args.has("-I") && { includeDirs: includeDirs.map((folder) => resolve(cwd, folder)) }),
    ...(args.has("-D") && { defines }),
    ...(llvmVersion !== undefined && { llvmVersion }),
    ...(dump !== undefined && { dump }),
  };
  const view = { ...viewOf(args, cwd), madeAt };
  return { request, view: Object.values(view).some((value) => value !== undefined) ? view : undefined };
}

/** What a link asks for in the checkout with this top folder. Throws `UsageError`. */
export function parseLink(text: string, top: string): WindowRequest & { request: LoadRequest } {
  return parseWindowArguments(wordsOfLink(text), top) as { request: LoadRequest };
}

function viewOf(args: Arguments, cwd: string): View {
  const [record, bits, source] = ["--record", "--bits", "--source"].map(args.value);
  const stray = ["--bits", "--part", "--label", "--tab"].find(args.has);
  if (stray && record === undefined) throw new UsageError(`${stray} needs a --record to apply to`);
  const ends = bits === undefined ? undefined : /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(bits);
  if (ends === null) throw new UsageError(`--bits takes a bit or a range such as 31-24, not '${bits}'`);
  const range = ends && [Number(ends[1]), Number(ends[2] ?? ends[1])];
  const line = source === undefined ? undefined : lineOf(source, cwd);
  if (source !== undefined && !line) throw new UsageError(`--source takes FILE:LINE, not '${source}'`);
  return {
    record,
    bits: range && { high: Math.max(...range), low: Math.min(...range) },
    part: args.value("--part"),
    label: args.value("--label"),
    tab: args.value("--tab"),
    query: args.value("--query"),
    compared: args.has("--compare") ? [...args.values("--compare")] : undefined,
    source: line,
  };
}

/** Also as compilers and grep print it: with a column, or a colon at the end. */
function lineOf(text: string, cwd: string): FileLine | undefined {
  const match = /^(.+?):(\d{1,9})(?::\d+)?:?$/s.exec(text);
  if (!match) return undefined;
  if (Number(match[2]) === 0) throw new UsageError(`lines count from 1, so there is no '${text}'`);
  return { file: resolve(cwd, match[1]), line: Number(match[2]) };
}

/** The flags that ask for this, with each path as `spell` gives it. One that it gives nothing for is left out. */
export function optionsOf(
  { root, includeDirs = [], defines = [], llvmVersion, dump }: LoadRequest,
  { record, bits, part, label, tab, query, compared = [], source }: View = {},
  spell: (path: string) => string | undefined = (path) => path,
): Option[] {
  const sourceFile = source && spell(source.file);
  const values: Record<string, readonly (string | number | undefined)[]> = {
    "-I": includeDirs.map(spell),
    "-D": defines,
    "--root": [root && spell(root)],
    "--llvm": [llvmVersion],
    "--dump": [dump],
    "--record": [record],
    "--bits": [bits && (bits.high === bits.low ? bits.high : `${bits.high}-${bits.low}`)],
    "--part": [part],
    "--label": [label],
    "--tab": [tab],
    "--query": [query],
    "--compare": compared,
    "--source": [sourceFile && `${sourceFile}:${source.line}`],
  };
  return Object.entries(values).flatMap(([flag, given]) =>
    given.flatMap((value): Option[] => (value === undefined || value === "" ? [] : [[flag, String(value)]])),
  );
}

/** Each flag is one word, because Chromium moves flags away from separate values when it hands arguments over. */
export function formatWindowArguments({ request, view, link }: WindowRequest): string[] {
  if (!request) return link ? [link.text] : [];
  const operand = view?.madeAt ? `${request.path}:${view.madeAt.line}` : request.path;
  return [...optionsOf(request, view).map(([flag, value]) => `${flag}=${value}`), operand];
}
