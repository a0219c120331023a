import type { Message } from "../context/diagnostics.ts";

export function byteOrderMark(): Message {
  return {
    code: "byte-order-mark",
    text: "this file starts with a byte-order mark, which LLVM's tools refuse; save it as UTF-8 without one",
  };
}

export function wideEncoding(encoding: string): Message {
  return { code: "wide-encoding", text: `this file is ${encoding}, which LLVM's tools refuse; save it as UTF-8` };
}

export function binaryFile(path: string, format = "a binary file"): Message {
  return { code: "binary-file", text: `'${path}' is ${format}, not UTF-8 text` };
}

export function unreadableFile(path: string, cause: string): Message {
  return { code: "unreadable-file", text: `cannot read '${path}': ${cause}` };
}
