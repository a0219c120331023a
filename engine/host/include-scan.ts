import { toDisplay, type ByteString } from "../context/bytes.ts";

export interface ScannedInclude {
  readonly name: string;
  readonly offset: number;
}

const INCLUDE = /include(?:\s|\/\/[^\n]{0,200}\n|\/\*[^*]{0,200}\*\/){0,200}"([^"\n]{1,4096})"/g;
const LOOK_BACK = 200;

/**
 * The includes of a file, without lexing it. One in a block comment or under a false `#ifdef` counts too, which
 * at worst makes discovery look for a file that the load never asks for.
 */
export function scanIncludes(text: ByteString): ScannedInclude[] {
  const includes: ScannedInclude[] = [];
  for (const match of text.matchAll(INCLUDE)) {
    const before = text.slice(Math.max(0, match.index - LOOK_BACK), match.index);
    // Not a longer word, C's `#include` in a code block, or a line that is commented out.
    if (/(?:\w|#[ \t]*|(?:^|[\r\n])[ \t]*\/\/.*)$/.test(before)) continue;
    includes.push({ name: toDisplay(match[1].replace(/\\(["'\\])/g, "$1")), offset: match.index });
  }
  return includes;
}

/** Whether only comments and preprocessor lines come before the include, so that it inherits no definitions. */
export function comesFirst(text: ByteString, include: ScannedInclude): boolean {
  return text.slice(0, include.offset).replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)|#(?:if|else|endif).*|\s+/g, "") === "";
}

const WORD =
  /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|\[\{[^]*?(?:\}\]|(?![^]))|"(?:[^"\\\n]|\\.)*"?|^[ \t]*#(?:if|else|endif|define).*|([$!]?\w+|\S)/gm;

/** The names and punctuation of a file, without its comments, strings and preprocessor lines. */
export function wordsOf(text: ByteString): { word: string; offset: number }[] {
  return [...text.matchAll(WORD)].flatMap(({ 1: word, index }) => (word ? { word, offset: index } : []));
}
