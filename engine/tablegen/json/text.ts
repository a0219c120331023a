import { isAscii, toBytes, toDisplay, type ByteString } from "../../context/bytes.ts";

/** Valid UTF-8, with U+FFFD for each broken sequence. */
export function repaired(text: ByteString): ByteString {
  return isAscii(text) ? text : toBytes(toDisplay(text));
}

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  "\\": "\\\\",
  "\t": "\\t",
  "\n": "\\n",
  "\r": "\\r",
};

// eslint-disable-next-line no-control-regex
const NEEDS_CARE = /["\\\x00-\x1f\x80-\xff]/;
// eslint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\x00-\x1f]/g;

/** Not `JSON.stringify`, which has short escapes for backspace and form feed where the reference has none. */
export function quoted(text: ByteString): ByteString {
  if (!NEEDS_CARE.test(text)) return `"${text}"`;
  const escape = (character: string): string =>
    SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${repaired(text).replace(NEEDS_ESCAPE, escape)}"`;
}
