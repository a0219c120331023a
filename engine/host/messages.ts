import type { Message } from "../context/diagnostics.ts";

export function byteOrderMark(encoding: string): Message {
  return encoding === "utf-8"
    ? {
        code: "byte-order-mark",
        text: "this file starts with a byte-order mark, which LLVM's tools refuse; save it as UTF-8 without one",
      }
    : { code: "wide-encoding", text: "this file is UTF-16, which LLVM's tools refuse; save it as UTF-8" };
}

export function ambiguousInclude(name: string, files: readonly string[]): Message {
  return {
    code: "include-ambiguous",
    text: `the included file '${name}' could be ${files.join(" or ")}, which differ`,
  };
}

export function unreadableFile(path: string, cause: string): Message {
  return { code: "unreadable-file", text: `cannot read '${path}': ${cause}` };
}
