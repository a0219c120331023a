import { QuestionError } from "../../../../inspect/question.ts";

/** `mixed` is little-endian units of the shortest instruction's size, with the most significant unit first. */
export const BYTE_ORDERS = ["little", "big", "mixed"] as const;
export type ByteOrder = (typeof BYTE_ORDERS)[number];

/** A number with as many bits as its digits say, or bytes in the order of memory. */
export type Input = { readonly word: bigint; readonly width: number } | { readonly bytes: readonly number[] };

const BYTE = /^(?:0x[\da-f]{1,2}|[\da-f]{2})$/i;
/** With fewer digits, it is a word such as `0b000000` as objdump prints it. */
const BINARY = /^0b([01]{8,})$/i;
const HEX = /^(?:0x)?([\da-f]+)$/i;

/** As llvm-mc, objdump, a debugger or C writes it. Several single bytes are bytes without being asked for. */
export function parseInput(text: string, asBytes = false): Input {
  const pieces = text
    .replace(/^.*encoding:/s, "")
    .replace(/[_']/g, "")
    .split(/[\s,[\]{}"]+|\\x/)
    .filter((piece) => piece !== "");
  if (pieces.length > (asBytes ? 0 : 1) && pieces.every((piece) => BYTE.test(piece))) {
    return { bytes: pieces.map((piece) => parseInt(piece, 16)) };
  }
  const binary = asBytes ? undefined : BINARY.exec(pieces.join(""))?.[1];
  if (binary) return { word: BigInt(`0b${binary}`), width: binary.length };
  const groups = pieces.map((piece) => HEX.exec(piece)?.[1] ?? "");
  const isWhole = (group: string): boolean => group.length % 2 === 0 || (groups.length === 1 && !asBytes);
  if (groups.length === 0 || !groups.every((group) => group !== "" && isWhole(group))) {
    const wanted = asBytes ? "bytes in hex, such as 33 05 b5 00" : "a word in hex or binary, such as 0x00b50533";
    throw new QuestionError(`'${text}' is not ${wanted}`);
  }
  const digits = groups.join("");
  return asBytes
    ? { bytes: [...Buffer.from(digits, "hex")] }
    : { word: BigInt(`0x${digits}`), width: 4 * digits.length };
}

export function isSingleByte(text: string): boolean {
  return BYTE.test(text.replace(/^\[|[,\]]$/g, ""));
}

/** `unit` is in bytes. */
export function wordOf(bytes: readonly number[], order: ByteOrder, unit: number): bigint {
  const size = { little: bytes.length, big: 1, mixed: unit }[order];
  let word = 0n;
  for (let start = 0; start < bytes.length; start += size) {
    for (const byte of bytes.slice(start, start + size).reverse()) word = (word << 8n) | BigInt(byte);
  }
  return word;
}
