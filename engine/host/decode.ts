import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { toBytes } from "../context/bytes.ts";
import type { ReadResult } from "../context/context.ts";
import { byteOrderMark } from "./messages.ts";

/** A byte-order mark picks the encoding. Without one, bytes stay bytes, as in LLVM's tools. */
export function decodeSource(bytes: Buffer): ReadResult {
  const encoding = getBOMEncoding(bytes);
  return encoding
    ? { kind: "text", text: toBytes(new TextDecoder(encoding).decode(bytes)), warning: byteOrderMark(encoding) }
    : { kind: "text", text: bytes.toString("latin1") };
}
