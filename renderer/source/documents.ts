import { Text } from "@codemirror/state";
import type { Bridge } from "../../electron/contract.ts";
import type { Run } from "../../engine/inspect/source/highlight.ts";

const BLOCK_LINES = 200;
const KEPT_FILES = 12;

/** One file's text, with the colours of the lines that have been in view. */
export class SourceDocument {
  /** With LF for each line end. Places are lines and characters, so a dropped CR shifts none. */
  readonly plain: string;
  readonly text: Text;
  private readonly blocks = new Map<number, readonly Run[][]>();
  private readonly requests = new Map<number, Promise<void>>();

  constructor(
    readonly file: string,
    content: string,
    private readonly askColours: (line: number, count: number) => Promise<readonly Run[][]>,
  ) {
    this.plain = content.replaceAll("\r\n", "\n");
    this.text = Text.of(this.plain.split("\n"));
  }

  /** A place that an edit has taken away gives the nearest one. */
  offsetOf(line: number, character = 0): number {
    const { from, to } = this.text.line(Math.min(Math.max(line, 1), this.text.lines));
    return Math.min(from + character, to);
  }

  cursorAt(offset: number): { file: string; line: number; character: number } {
    const { number, from } = this.text.lineAt(offset);
    return { file: this.file, line: number, character: offset - from };
  }

  runsOf(line: number): readonly Run[] | undefined {
    return this.blocks.get(blockOf(line))?.[(line - 1) % BLOCK_LINES];
  }

  /** Fetches the colours of these lines and of a margin for scrolling. */
  async colour(firstLine: number, lastLine: number): Promise<void> {
    const last = blockOf(Math.min(lastLine + BLOCK_LINES / 2, this.text.lines));
    const requests: Promise<void>[] = [];
    for (let block = blockOf(Math.max(firstLine - BLOCK_LINES / 2, 1)); block <= last; block++) {
      const request =
        this.requests.get(block) ??
        this.askColours(block * BLOCK_LINES + 1, BLOCK_LINES).then((runs) => void this.blocks.set(block, runs));
      this.requests.set(block, request);
      requests.push(request);
    }
    await Promise.all(requests);
  }
}

/** The files of one database that were shown last. Stepping through an explanation goes to and fro among a few. */
export class Documents {
  private readonly recent = new Map<string, Promise<SourceDocument | string | undefined>>();

  constructor(
    private readonly bridge: Bridge,
    private readonly database: number,
  ) {}

  /** A string says why the file cannot be shown. Nothing comes once the database has been replaced. */
  open(file: string): Promise<SourceDocument | string | undefined> {
    const document = this.recent.get(file) ?? this.fetch(file);
    this.recent.delete(file);
    this.recent.set(file, document);
    for (const old of [...this.recent.keys()].slice(0, -KEPT_FILES)) this.recent.delete(old);
    return document;
  }

  private async fetch(file: string): Promise<SourceDocument | string | undefined> {
    const { bridge, database } = this;
    const reply = await bridge.ask("sourceText", { file }, { database }).reply;
    if (reply.kind !== "answer") return reply.kind === "refused" ? reply.message : undefined;
    return new SourceDocument(file, reply.answer, async (line, count) => {
      const colours = await bridge.ask("sourceColours", { file, line, count }, { database }).reply;
      return colours.kind === "answer" ? colours.answer : [];
    });
  }
}

function blockOf(line: number): number {
  return Math.floor((line - 1) / BLOCK_LINES);
}
