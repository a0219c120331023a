import { isatty } from "node:tty";
import { identityOf } from "../host/destination.ts";
import { STANDARD_ERROR, STANDARD_INPUT, STANDARD_OUTPUT, readAll, writeAll } from "../host/streams.ts";

/** The standard streams, as commands see them. */
export interface Terminal {
  read(maxBytes: number): Uint8Array;
  write(bytes: Uint8Array): void;
  writeError(text: string): void;
  /** The `identityOf` the file that the stream is redirected to. */
  identify?(stream: "input" | "output"): string | undefined;
  readonly isInteractive: boolean;
  readonly hasColouredErrors: boolean;
}

export function processTerminal(): Terminal {
  return {
    read: (maxBytes) => readAll(STANDARD_INPUT, maxBytes),
    write: (bytes) => writeAll(STANDARD_OUTPUT, bytes),
    writeError(text) {
      try {
        writeAll(STANDARD_ERROR, Buffer.from(text));
      } catch {
        // There is nowhere left to say so, and the exit code still tells.
      }
    },
    identify: (stream) => identityOf(stream === "input" ? STANDARD_INPUT : STANDARD_OUTPUT),
    isInteractive: isatty(STANDARD_OUTPUT),
    hasColouredErrors: isatty(STANDARD_ERROR) && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  };
}
