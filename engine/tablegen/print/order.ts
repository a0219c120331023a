import type { ByteString } from "../../context/bytes.ts";

export function compareBytes(left: ByteString, right: ByteString): number {
  return left === right ? 0 : left < right ? -1 : 1;
}

/** By bytes, except that of two runs of digits in the same place the longer is the greater. */
export function compareNumerically(left: ByteString, right: ByteString): number {
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) {
    const byLength = digitsAt(left, at) && digitsAt(right, at) && digitsAt(left, at) - digitsAt(right, at);
    if (byLength !== 0) return byLength;
    if (left[at] !== right[at]) return compareBytes(left[at], right[at]);
  }
  return left.length - right.length;
}

function digitsAt(text: ByteString, start: number): number {
  let end = start;
  while (text[end] >= "0" && text[end] <= "9") end++;
  return end - start;
}
