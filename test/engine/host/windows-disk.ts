import { win32 } from "path";

/** The part of `node:fs` that the engine reads with, over files whose names match as they do on Windows. */
export function windowsDisk(files: Record<string, string>) {
  const key = (path: string) => win32.resolve(path).toLowerCase();
  const entries = new Map<string, { path: string; text?: string }>();
  for (const [file, text] of Object.entries(files)) {
    let path = win32.normalize(file);
    entries.set(key(path), { path, text });
    while (win32.dirname(path) !== path) entries.set(key((path = win32.dirname(path))), { path });
  }

  const entryAt = (path: string) => {
    const entry = entries.get(key(path));
    if (!entry) throw Object.assign(new Error(`no ${path}`), { code: "ENOENT" });
    return entry;
  };
  const statsOf = ({ path, text }: { path: string; text?: string }) => ({
    name: win32.basename(path),
    size: text?.length ?? 0,
    mtimeMs: 0,
    isFIFO: () => false,
    isFile: () => text !== undefined,
    isDirectory: () => text === undefined,
    isSymbolicLink: () => false,
  });
  const statSync = (path: string) => (entries.has(key(path)) ? statsOf(entryAt(path)) : undefined);

  return {
    statSync,
    lstatSync: statSync,
    existsSync: (path: string) => entries.has(key(path)),
    realpathSync: { native: (path: string) => entryAt(path).path },
    readFileSync: (path: string, encoding?: "utf8") =>
      encoding ? entryAt(path).text : Buffer.from(entryAt(path).text!),
    readdirSync: (folder: string) =>
      [...entries.values()]
        .filter(({ path }) => key(path) !== key(folder) && key(win32.dirname(path)) === key(folder))
        .map(statsOf),
  };
}
