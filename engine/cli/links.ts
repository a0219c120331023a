// A link is a command line of `open` whose paths start at the top of a checkout. Anyone can write one, so it can name
// only those flags, and no path that leaves the checkout.
import { UsageError } from "../command.ts";

export type Option = readonly [flag: string, value: string];

const START = "tdscope://open/";
const LONGEST = 16_000;
const FLAGS = [
  "-I",
  "-D",
  "--root",
  "--llvm",
  "--dump",
  "--record",
  "--bits",
  "--part",
  "--label",
  "--tab",
  "--query",
  "--compare",
  "--source",
];

export function isLink(text: string): boolean {
  return /^tdscope:\/\//i.test(text);
}

export function formatLink(path: string, options: readonly Option[]): string {
  const query = options.map(([flag, value]) => `${parameterOf(flag)}=${encode(value)}`).join("&");
  return `${START}${encode(path)}${query && `?${query}`}`;
}

/** Throws `UsageError`. */
export function wordsOfLink(link: string): string[] {
  if (link.length > LONGEST) throw new UsageError("the link is too long");
  if (!link.toLowerCase().startsWith(START)) throw new UsageError(`a link starts with ${START}`);
  // Not through `URL`, which would resolve `..` before it can be refused.
  const [, encodedPath, query] = /^([^?#]*)\??([^#]*)/s.exec(link.slice(START.length))!;
  const path = checkedFile(decode(encodedPath));
  const options = [...new URLSearchParams(query)].map(([name, value]) => {
    const flag = FLAGS.find((each) => parameterOf(each) === name);
    if (!flag) throw new UsageError(`a link cannot ask for '${name}'`);
    if (flag === "--root") checkedFile(value);
    if (flag === "-I") checkedPath(value);
    if (flag === "--source") checkedPath(value.replace(/:\d+$/, ""));
    // To look for a file on a Windows share is to log in to its server.
    if (flag === "--query" && /file:\s*"?[\\/]{2}/.test(value))
      throw new UsageError("a link's query cannot name a file on another machine");
    return `${flag}=${value}`;
  });
  return [...options, `./${path}`];
}

function checkedFile(path: string): string {
  if (!/\.(td|ll|mir)$/i.test(checkedPath(path)))
    throw new UsageError(`a link opens a .td, .ll or .mir file, not '${path}'`);
  return path;
}

/** Backslashes and colons lead elsewhere on Windows. */
function checkedPath(path: string): string {
  if (/^\/|[\\:\0]|(^|\/)\.\.[. ]*(\/|$)/.test(path))
    throw new UsageError(`a link's paths stay inside the checkout, and '${path}' does not`);
  return path;
}

function parameterOf(flag: string): string {
  return flag.replace(/^-+/, "");
}

/** Also the marks at which Markdown, chat programs and shells would end or change a link. */
function encode(text: string): string {
  return encodeURIComponent(text)
    .replace(/[!'()*~]|\.$/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%2F", "/")
    .replaceAll("%3A", ":");
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new UsageError("the link is damaged: it has a % that stands for no character");
  }
}
