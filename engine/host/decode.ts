import { toBytes } from "../context/bytes.ts";
import type { ReadResult } from "../context/context.ts";
import { isBitcode } from "../metadata/bitcode.ts";
import { binaryFile, byteOrderMark, wideEncoding } from "./messages.ts";

const SAMPLE_BYTES = 4096;
const UTF8_MARKS = /^(?:\xef\xbb\xbf)+/;
const BINARY_FORMATS: readonly (readonly [magic: string, format: string])[] = [
  ["\x7fELF", "an ELF binary"],
  ["\x1f\x8b", "a gzip archive"],
  ["PK\x03\x04", "a zip archive"],
  ["\xff\xfe\0\0", "UTF-32"],
  ["\0\0\xfe\xff", "UTF-32"],
];

/** Turns a file's bytes into source text. What LLVM's tools accept keeps its bytes. */
export function decodeSource(path: string, bytes: Buffer): ReadResult {
  const sample = bytes.toString("latin1", 0, SAMPLE_BYTES);
  // The metadata reader knows what to advise for bitcode.
  if (isBitcode(sample)) return { kind: "text", text: bytes.toString("latin1") };

  const format = BINARY_FORMATS.find(([magic]) => sample.startsWith(magic));
  if (format) return { kind: "refused", reason: binaryFile(path, format[1]) };

  const encoding = utf16EncodingOf(sample);
  if (encoding) {
    return { kind: "text", text: toBytes(new TextDecoder(encoding).decode(bytes)), warning: wideEncoding("UTF-16") };
  }
  if (looksBinary(sample)) return { kind: "refused", reason: binaryFile(path) };

  const markLength = UTF8_MARKS.exec(sample)?.[0].length ?? 0;
  const text = bytes.toString("latin1", markLength);
  return markLength === 0 ? { kind: "text", text } : { kind: "text", text, warning: byteOrderMark() };
}

/** Source starts with ASCII, so without a mark UTF-16 shows as every other byte being zero. */
function utf16EncodingOf(sample: string): "utf-16le" | "utf-16be" | undefined {
  if (sample.startsWith("\xff\xfe") || /^(?:[\t\n\r -~]\0){3}/.test(sample)) return "utf-16le";
  if (sample.startsWith("\xfe\xff") || /^(?:\0[\t\n\r -~]){3}/.test(sample)) return "utf-16be";
  return undefined;
}

/** A stray control character is legal in a comment, so it takes several to make a file binary. */
function looksBinary(sample: string): boolean {
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls >= 4 && controls > sample.length / 20;
}
