import type { ByteString } from "../../context/bytes.ts";

export class InvalidPattern extends Error {}

export class Scanner {
  private offset = 0;

  constructor(private readonly pattern: ByteString) {}

  get atEnd(): boolean {
    return this.offset >= this.pattern.length;
  }

  /** The empty string past the end. */
  peek(ahead = 0): string {
    return this.pattern.charAt(this.offset + ahead);
  }

  sees(text: string): boolean {
    return this.pattern.startsWith(text, this.offset);
  }

  take(): string {
    return this.pattern.charAt(this.offset++);
  }

  skip(text: string): boolean {
    if (!this.sees(text)) return false;
    this.offset += text.length;
    return true;
  }

  /** Takes the text before `closer`, and skips the closer. */
  takeUntil(closer: string): ByteString {
    const end = this.pattern.indexOf(closer, this.offset);
    if (end < 0) throw new InvalidPattern(`'${closer}' is missing`);
    const text = this.pattern.slice(this.offset, end);
    this.offset = end + closer.length;
    return text;
  }
}
