/** `toLocaleString` would make a formatter for each call. */
const COUNT_FORMAT = new Intl.NumberFormat("en-US");

export function formatCount(count: number): string {
  return COUNT_FORMAT.format(count);
}

/** "1 def", "2,048 defs". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Takes both kinds of slash. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast((part) => part !== "") ?? path;
}

export function folderOf(path: string): string {
  return path.replace(/[\\/]?[^\\/]*$/, "");
}

/** The end of a path, which is what tells it from others. */
export function shortPath(path: string, parts = 4): string {
  const all = path.split(/(?=[\\/])/);
  return all.length <= parts ? path : `…${all.slice(-parts).join("")}`;
}

export function classNames(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** The engine's messages start in lower case, as a compiler's do. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

export function shortHash(commit: string): string {
  return commit.slice(0, 10);
}

/** "File.td:12". */
export function placeOf({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${baseName(file)}:${line}`;
}
