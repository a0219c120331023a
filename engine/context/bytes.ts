/** Text as TableGen and LLVM IR see it: one character per byte, so lengths, slices and order count bytes. */
export type ByteString = string;

// eslint-disable-next-line no-control-regex
const NON_ASCII = /[^\x00-\x7f]/;

export function isAscii(text: string): boolean {
  return !NON_ASCII.test(text);
}

/** Decodes UTF-8 for display. A broken sequence becomes U+FFFD. */
export function toDisplay(bytes: ByteString): string {
  return isAscii(bytes) ? bytes : Buffer.from(bytes, "latin1").toString("utf8");
}

export function toBytes(text: string): ByteString {
  return isAscii(text) ? text : Buffer.from(text, "utf8").toString("latin1");
}
