import { basename, relative, resolve, sep } from "node:path";
import type { Context } from "../context/context.ts";
import type { DefiningHeader, UndefinedName } from "../context/diagnostics.ts";
import { NO_POSITION } from "../context/sources.ts";
import type { FileAccess } from "./caching-reader.ts";
import { spelledLike } from "./folders.ts";
import type { IncludeFinder } from "./include-finder.ts";
import type { IncludePlaces } from "./include-places.ts";
import { wordsOf } from "./include-scan.ts";
import { headerFolders } from "./llvm-checkout.ts";
import type { Setup } from "./setup.ts";
import { survey } from "./survey.ts";

const MAX_FOLDERS = 2000;
const MAX_HEADERS = 3;
const KEYWORDS: Readonly<Record<UndefinedName["kind"], readonly string[]>> = {
  class: ["class", "deftype"],
  multiclass: ["multiclass"],
  variable: ["def", "defvar", "defset"],
  def: ["def"],
};

/** Gives each error about an undefined name the headers that define it, of those that the load did not read. */
export function adviseOnUndefinedNames(
  { diagnostics, sources }: Context,
  setup: Setup,
  finder: IncludeFinder,
  places: IncludePlaces,
  { reader, limits }: FileAccess,
): void {
  const read = new Set(sources.files.map(({ path }) => reader.identify(path)));
  const headers = headersIn(setup, places);
  diagnostics.all.forEach((diagnostic, index) => {
    const { undefinedName } = diagnostic;
    if (!undefinedName) return;
    const includer = sources.fileAt(diagnostic.position).path;
    const definedIn: DefiningHeader[] = [];
    const seen = new Set(read);
    for (const { include, path } of headers) {
      const line = lineOfDefinition(reader.peek(path, limits) ?? "", undefinedName);
      const identity = line === undefined ? undefined : reader.identify(path);
      if (line === undefined || identity === undefined || seen.has(identity)) continue;
      // Another file of that name may come first.
      const found = finder.find(include, includer);
      if (found === undefined || reader.identify(found) !== identity) continue;
      seen.add(identity);
      if (definedIn.push({ include, path, line }) === MAX_HEADERS) break;
    }
    if (definedIn.length === 0) return;
    const notes = definedIn.map(({ include, path, line }) => ({
      text: `'${undefinedName.name}' is defined at ${path}:${line}; add include "${include}" before this`,
      position: NO_POSITION,
    }));
    diagnostics.all[index] = { ...diagnostic, definedIn, notes: [...notes, ...diagnostic.notes] };
  });
}

/** Each .td file of the include folders, with the name that would include it. Shared headers come first. */
function headersIn({ root, includeDirs }: Setup, places: IncludePlaces): { include: string; path: string }[] {
  const used = includeDirs.map(({ path }) => resolve(path));
  const isShared = (folder: string): boolean => basename(folder) === "include";
  const suggested = [
    ...places.nearby.map(({ path }) => path),
    ...places.checkouts.flatMap((each) => headerFolders(each)),
  ];
  const homes = places.nearby.filter(({ origin }) => origin === "own-folder").map(({ path }) => path);
  const folders = [...new Set([...used, ...suggested.filter(isShared), ...homes])];
  return [...folders.filter(isShared), ...folders.filter((folder) => !isShared(folder))].flatMap((folder) => {
    // A lone file's folder may be a home folder, with anything below it.
    const isWhole = isShared(folder) || used.includes(folder) || !places.project.isLoose;
    return survey(folder, { maxFolders: isWhole ? MAX_FOLDERS : 1, skipsTests: true }).files.map((file) => ({
      include: relative(folder, file).replaceAll(sep, "/"),
      path: spelledLike(root, file),
    }));
  });
}

/** Where the text defines the name for every file to see, judged without evaluating it. */
function lineOfDefinition(text: string, { kind, name }: UndefinedName): number | undefined {
  if (!text.includes(name)) return undefined;
  const words = wordsOf(text);
  /** The keyword of the statement that opened each brace around this word. */
  const blocks: string[] = [];
  let statement = "";
  for (const [index, { word, offset }] of words.entries()) {
    if (word === "{") blocks.push(statement);
    else if (word === "}") statement = blocks.pop() ?? "";
    else if (/^(?:class|multiclass|def|defm|defvar|defset|deftype|let|foreach|if)$/.test(word)) statement = word;
    if (word !== name || !KEYWORDS[kind].includes(statement)) continue;
    const next = words[index + 1]?.word;
    const isItsName = statement === "defset" ? next === "=" : words[index - 1].word === statement && next !== "#";
    const isGlobal = statement === "defvar" ? blocks.length === 0 : !blocks.includes("multiclass");
    // `class C;` may only declare it, but is enough to make the name known.
    if (isItsName && isGlobal) return text.slice(0, offset).split("\n").length;
  }
  return undefined;
}
