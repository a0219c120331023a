import { basename, relative, resolve, sep } from "node:path";
import type { Context } from "../context/context.ts";
import type { DefiningHeader, Diagnostic, UndefinedName } from "../context/diagnostics.ts";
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
const MAX_NAMES = 20;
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
  const wanted = new Map<string, { name: UndefinedName; errors: Diagnostic[]; definedIn: DefiningHeader[] }>();
  for (const diagnostic of diagnostics.all) {
    const name = diagnostic.undefinedName;
    if (!name) continue;
    const key = `${name.kind} ${name.name}`;
    if (!wanted.has(key) && wanted.size < MAX_NAMES) wanted.set(key, { name, errors: [], definedIn: [] });
    wanted.get(key)?.errors.push(diagnostic);
  }
  const seen = new Set(sources.files.map(({ path }) => reader.identify(path)));
  for (const { include, path } of headersIn(setup, places)) {
    const text = reader.peek(path, limits) ?? "";
    const likely = [...wanted.values()].filter(
      ({ name, definedIn }) => definedIn.length < MAX_HEADERS && mayDefine(text, name),
    );
    if (likely.length === 0 || seen.has(reader.identify(path))) continue;
    // Another file of that name may come first.
    const found = finder.find(include, setup.root);
    if (found === undefined || reader.identify(found) !== reader.identify(path)) continue;
    seen.add(reader.identify(path));
    const words = wordsOf(text);
    for (const { name, definedIn } of likely) {
      const offset = offsetOfDefinition(words, name);
      if (offset !== undefined) definedIn.push({ include, path, line: text.slice(0, offset).split("\n").length });
    }
  }
  for (const { name, errors, definedIn } of wanted.values()) {
    if (definedIn.length === 0) continue;
    const notes = definedIn.map(({ include, path, line }) => ({
      text: `'${name.name}' is defined at ${path}:${line}; add include "${include}" before this`,
      position: NO_POSITION,
    }));
    for (const error of errors) Object.assign(error, { definedIn, notes: [...notes, ...error.notes] });
  }
}

/** Many files use a name, and this spares most of them being split into words. */
function mayDefine(text: string, { name }: UndefinedName): boolean {
  if (!/^\w+$/.test(name) || !text.includes(name)) return false;
  return new RegExp(`(?:def|class|defvar|deftype|\\*/)\\s*${name}\\b|\\b${name}\\s*=`).test(text);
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
function offsetOfDefinition(words: ReturnType<typeof wordsOf>, { kind, name }: UndefinedName): number | undefined {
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
    if (isItsName && isGlobal) return offset;
  }
  return undefined;
}
