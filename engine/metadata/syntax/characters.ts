// Character codes, written out so that the bundler can fold them into the code that uses them.
export const END = 0;
export const ESCAPE = 27;
export const SPACE = 32;
export const BANG = 33;
export const QUOTE = 34;
export const HASH = 35;
export const PERCENT = 37;
export const OPEN_PAREN = 40;
export const CLOSE_PAREN = 41;
export const STAR = 42;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const ZERO = 48;
export const NINE = 57;
export const COLON = 58;
export const SEMICOLON = 59;
export const LESS = 60;
export const EQUALS = 61;
export const GREATER = 62;
export const AT = 64;
export const OPEN_BRACKET = 91;
export const CLOSE_BRACKET = 93;
export const LOWER_A = 97;
export const LOWER_F = 102;
export const LOWER_S = 115;
export const LOWER_U = 117;
export const OPEN_BRACE = 123;
export const BAR = 124;
export const CLOSE_BRACE = 125;

/** A table with a 1 for each byte that the pattern matches. */
export function byteSet(pattern: RegExp): Uint8Array {
  const set = new Uint8Array(256);
  for (let byte = 0; byte < set.length; byte++) if (pattern.test(String.fromCharCode(byte))) set[byte] = 1;
  return set;
}

export const IS_WORD = byteSet(/\w/);
export const IS_NAME = byteSet(/[-\w$.\\]/);

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= NINE;
}

export function isLetter(byte: number): boolean {
  return IS_WORD[byte] === 1 && byte > NINE;
}

/** 1 for an opening bracket of any kind, -1 for a closing one. */
export function nestingOf(byte: number): number {
  if (byte === OPEN_PAREN || byte === OPEN_BRACKET || byte === OPEN_BRACE || byte === LESS) return 1;
  return byte === CLOSE_PAREN || byte === CLOSE_BRACKET || byte === CLOSE_BRACE || byte === GREATER ? -1 : 0;
}
