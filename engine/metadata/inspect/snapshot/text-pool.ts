import { IntList } from "../../../context/int-list.ts";

const SMALL_INTEGER = 2 ** 30 - 1;
const MOST_ARGUMENTS = 4_096;

/** Puts texts together. Without their numbers most instructions read like an earlier one, and then make no string. */
export class TextPool {
  private readonly codes = new IntList();
  private readonly byHash = new Map<number, string>();

  add(text: string): void {
    for (let at = 0; at < text.length; at++) this.codes.push(text.charCodeAt(at));
  }

  addBytes(bytes: Uint8Array, start: number, end: number): void {
    let to = this.codes.extend(end - start);
    const { data } = this.codes;
    for (let at = start; at < end; at++) data[to++] = bytes[at];
  }

  /** What was added since the last call. */
  take(): string {
    const { data, length } = this.codes;
    this.codes.length = 0;
    let hash = 0;
    for (let at = 0; at < length; at++) hash = (Math.imul(hash, 31) + data[at]) & SMALL_INTEGER;
    const known = this.byHash.get(hash);
    let same = 0;
    if (known?.length === length) while (same < length && known.charCodeAt(same) === data[same]) same++;
    if (known?.length === length && same === length) return known;
    const text = this.spell(length);
    this.byHash.set(hash, text);
    return text;
  }

  private spell(length: number): string {
    let text = "";
    for (let at = 0; at < length; at += MOST_ARGUMENTS) {
      const part = this.codes.data.subarray(at, Math.min(length, at + MOST_ARGUMENTS));
      text += Reflect.apply(String.fromCharCode, undefined, part) as string;
    }
    return text;
  }
}
