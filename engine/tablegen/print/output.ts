import type { ByteString } from "../../context/bytes.ts";

export type Write = (chunk: ByteString) => void;

const CHUNK_BYTES = 1 << 16;

/** Gathers small pieces into chunks that are worth a system call. */
export class Output {
  private pending = "";

  constructor(private readonly write: Write) {}

  add(text: ByteString): void {
    this.pending += text;
    if (this.pending.length >= CHUNK_BYTES) this.flush();
  }

  flush(): void {
    if (this.pending !== "") this.write(this.pending);
    this.pending = "";
  }
}

/** Makes one piece of a string that was built by joining many, so that copying it later is one step. */
export function flatten(text: ByteString): ByteString {
  return Buffer.from(text, "latin1").toString("latin1");
}
