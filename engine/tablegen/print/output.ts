import type { ByteString } from "../../context/bytes.ts";

export type Write = (chunk: ByteString) => void;

const CHUNK_BYTES = 1 << 16;
/** From this length on, a call into Node copies faster than a loop does. */
const LONG_TEXT = 48;

/** Gathers small pieces into chunks that are worth a system call, and can repeat what it still holds. */
export class Output {
  private readonly held: Buffer;
  private used = 0;
  private flushed = 0;

  constructor(
    private readonly write: Write,
    capacity = 1 << 20,
  ) {
    this.held = Buffer.allocUnsafe(capacity);
  }

  /** How many bytes have been added. */
  get position(): number {
    return this.flushed + this.used;
  }

  add(text: ByteString): void {
    const { held } = this;
    const { length } = text;
    if (this.used + length > held.length) this.flush();
    if (length > held.length) return this.pass(text);
    const { used } = this;
    if (length >= LONG_TEXT) held.write(text, used, "latin1");
    else for (let at = 0; at < length; at++) held[used + at] = text.charCodeAt(at);
    this.used = used + length;
  }

  /** Adds the bytes between two earlier positions again. False if they are no longer held, or do not fit. */
  repeat(start: number, end: number): boolean {
    if (start < this.flushed || this.used + end - start > this.held.length) return false;
    this.held.copyWithin(this.used, start - this.flushed, end - this.flushed);
    this.used += end - start;
    return true;
  }

  flush(): void {
    const { used } = this;
    this.used = 0;
    for (let at = 0; at < used; at += CHUNK_BYTES)
      this.pass(this.held.toString("latin1", at, Math.min(at + CHUNK_BYTES, used)));
  }

  private pass(text: ByteString): void {
    this.flushed += text.length;
    this.write(text);
  }
}

/** Makes one piece of a string that was built by joining many, so that copying it later is one step. */
export function flatten(text: ByteString): ByteString {
  return Buffer.from(text, "latin1").toString("latin1");
}
