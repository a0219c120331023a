import { toBytes, type ByteString } from "../context/bytes.ts";

const BUFFER_BYTES = 1 << 16;

/** Buffered output. */
export class Output {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private used = 0;

  constructor(
    private readonly sink: (bytes: Uint8Array) => void,
    readonly isTerminal: boolean,
  ) {}

  /** Ordinary text, written as UTF-8. On a terminal, control characters from the user's files are made harmless. */
  write(text: string): void {
    this.writeBytes(toBytes(this.isTerminal ? withoutControls(text) : text));
  }

  writeLine(text = ""): void {
    this.write(`${text}\n`);
  }

  writeJson(value: unknown): void {
    this.writeLine(JSON.stringify(value, undefined, 2));
  }

  writeBytes(bytes: ByteString): void {
    if (this.used + bytes.length > BUFFER_BYTES) this.flush();
    if (bytes.length > BUFFER_BYTES) this.sink(Buffer.from(bytes, "latin1"));
    else this.used += this.buffer.write(bytes, this.used, "latin1");
  }

  flush(): void {
    const filled = this.buffer.subarray(0, this.used);
    this.used = 0;
    if (filled.length > 0) this.sink(filled);
  }
}

/** Keeps tabs and line ends. Each other control character becomes one U+FFFD. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, "\uFFFD");
}
