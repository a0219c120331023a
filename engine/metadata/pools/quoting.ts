import type { ByteString } from "../../context/bytes.ts";

const escapeByte = (byte: string): string => `\\${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

/** As LLVM prints a string: all ASCII. */
export function quote(bytes: ByteString): ByteString {
  return `"${bytes.replace(/[^ !#-~]|\\/g, (byte) => (byte === "\\" ? "\\\\" : escapeByte(byte)))}"`;
}

export function unescape(written: ByteString): ByteString {
  if (!written.includes("\\")) return written;
  return written.replace(/\\(\\|[0-9a-fA-F]{2})/g, (_, code: string) =>
    code === "\\" ? code : String.fromCharCode(parseInt(code, 16)),
  );
}

/** The one spelling of a name that was written in quotes. Digits keep theirs: `@"0"` is not `@0`. */
export function spellName(name: ByteString): ByteString {
  return /^[-a-zA-Z$._][-\w$.]*$/.test(name) ? name : quote(name);
}
