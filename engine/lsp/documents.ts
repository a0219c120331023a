import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TextDocuments, type Connection, type Position, type Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { realPath, statOf } from "../host/folders.ts";
import type { SourceLocation } from "../inspect/location.ts";
import type { Cursor } from "../inspect/source/files.ts";

/** A file that is open in the editor. Its text counts, and not the disk's. */
export class OpenDocument {
  readonly path: string;
  /** The same for every spelling of the path. */
  readonly identity: string;
  readonly wasOnDisk: boolean;
  private encoded: Uint8Array | undefined;

  /** @param folder Where a buffer that is no file is taken to be. */
  constructor(
    readonly text: TextDocument,
    folder: string,
  ) {
    const { uri } = text;
    this.path = uri.startsWith("file:") ? fileURLToPath(uri) : join(folder, uri.replace(/\W+/g, "-"));
    this.identity = realPath(this.path);
    this.wasOnDisk = statOf(this.path) !== undefined;
  }

  get uri(): string {
    return this.text.uri;
  }

  /** A new array after each change. The protocol ends a line at a lone CR, and counts a byte-order mark. */
  get bytes(): Uint8Array {
    return (this.encoded ??= Buffer.from(this.source()));
  }

  source(): string {
    return this.text
      .getText()
      .replace(/^\ufeff/, " ")
      .replace(/\r(?!\n)/g, "\n");
  }

  changed(): void {
    this.encoded = undefined;
  }
}

export class Documents {
  private readonly byUri = new Map<string, OpenDocument>();

  constructor(connection: Connection, folder: string, onChange: (document: OpenDocument) => void) {
    const texts = new TextDocuments(TextDocument);
    texts.onDidChangeContent(({ document: text }) => {
      const known = this.byUri.get(text.uri);
      const document = known?.text === text ? known : new OpenDocument(text, folder);
      this.byUri.set(text.uri, document);
      document.changed();
      onChange(document);
    });
    texts.onDidClose(({ document: { uri } }) => {
      const document = this.byUri.get(uri);
      if (document && this.byUri.delete(uri)) onChange(document);
    });
    texts.listen(connection);
  }

  get all(): OpenDocument[] {
    return [...this.byUri.values()];
  }

  named(uri: string): OpenDocument | undefined {
    return this.byUri.get(uri);
  }

  withIdentity(identity: string): OpenDocument | undefined {
    return this.all.find((document) => document.identity === identity);
  }
}

export function uriOfFile(path: string): string {
  return pathToFileURL(resolve(path)).href;
}

export function rangeOf({ line, character, endLine, endCharacter }: SourceLocation): Range {
  return { start: { line: line - 1, character }, end: { line: endLine - 1, character: endCharacter } };
}

export function cursorOf(file: string, { line, character }: Position): Cursor {
  return { file, line: line + 1, character };
}
