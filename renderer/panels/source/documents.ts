import type { Bridge } from "../../../electron/contract.ts";
import type { Run, SourceNote } from "../../../engine/inspect/source/model.ts";
import type { SourceTarget } from "../../state/place.ts";
import { LineCache, type Lines } from "./line-cache.ts";
import { SourceDocument } from "./source-document.ts";

const KEPT_FILES = 12;
/** The height of the pane in lines, unless it has been made taller than usual. */
const REACH = 24;

/** A string says why the file cannot be shown. */
export type Opened = SourceDocument | string;

interface Entry extends Pick<SourceDocument, "colours" | "notes" | "problems"> {
  readonly text: Promise<void>;
  opened?: Opened;
}

/** The files of one database that were shown last. Stepping through an explanation goes to and fro among a few. */
export class Documents {
  private readonly recent = new Map<string, Entry>();
  private preparing: Promise<unknown> | undefined;
  private areNotesQuick = false;

  constructor(
    private readonly bridge: Pick<Bridge, "ask">,
    private readonly database: number,
  ) {}

  /** The file, if all that `open` waits for is here already. */
  peek({ file, line }: SourceTarget): Opened | undefined {
    const entry = this.recent.get(file);
    if (entry) this.keep(file, entry);
    return entry && this.awaitedOf(entry).every((cache) => cache.has(around(line))) ? entry.opened : undefined;
  }

  /** Asks for the text, colours and notes side by side. Nothing comes once the database has been replaced. */
  async open({ file, line }: SourceTarget): Promise<Opened | undefined> {
    const entry = this.recent.get(file) ?? this.entryFor(file);
    this.keep(file, entry);
    await Promise.all([entry.text, ...this.awaitedOf(entry).map((cache) => cache.fetch(around(line)))]);
    return entry.opened;
  }

  private keep(file: string, entry: Entry): void {
    this.recent.delete(file);
    this.recent.set(file, entry);
    for (const old of [...this.recent.keys()].slice(0, -KEPT_FILES)) this.recent.delete(old);
  }

  /** The first notes take a pass over all defs. Until that is done, text is shown without them. */
  private awaitedOf({ colours, notes, problems }: Entry): LineCache<unknown>[] {
    return this.areNotesQuick ? [colours, problems, notes] : [colours, problems];
  }

  private entryFor(file: string): Entry {
    const { bridge, database } = this;
    const entry: Entry = {
      text: bridge.ask("sourceText", { file }, { database }).reply.then((reply) => {
        if (reply.kind === "refused") entry.opened = reply.message;
        if (reply.kind === "answer")
          entry.opened = new SourceDocument(file, reply.answer, entry.colours, entry.notes, entry.problems);
      }),
      colours: new LineCache((line, count) => this.askColours(file, line, count)),
      notes: new LineCache((line, count) => this.askNotes(file, line, count)),
      problems: new LineCache((line, count) => this.askByLine("sourceProblems", file, line, count)),
    };
    return entry;
  }

  private async askColours(file: string, line: number, count: number): Promise<readonly Run[][] | undefined> {
    const reply = await this.bridge.ask("sourceColours", { file, line, count }, { database: this.database }).reply;
    if (reply.kind === "cancelled") return undefined;
    return reply.kind === "answer" ? reply.answer : [];
  }

  private async askNotes(file: string, line: number, count: number): Promise<SourceNote[][] | undefined> {
    const { bridge, database } = this;
    // One request for all files, so that a move to another neither cancels that pass nor starts a second.
    await (this.preparing ??= bridge.ask("prepareNotes", {}, { database }).reply);
    this.areNotesQuick = true;
    return this.askByLine("sourceNotes", file, line, count);
  }

  private async askByLine(
    name: "sourceNotes" | "sourceProblems",
    file: string,
    line: number,
    count: number,
  ): Promise<SourceNote[][] | undefined> {
    const reply = await this.bridge.ask(name, { file, line, count }, { database: this.database }).reply;
    if (reply.kind === "cancelled") return undefined;
    const byLine: SourceNote[][] = [];
    for (const note of reply.kind === "answer" ? reply.answer : [])
      (byLine[note.location.line - line] ??= []).push(note);
    return byLine;
  }
}

function around(line: number): Lines {
  return { first: line - REACH, last: line + REACH };
}
