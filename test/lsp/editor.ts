import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  CancellationToken,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

export const SERVER = [process.execPath, join(import.meta.dirname, "../../dist/cli.js"), "lsp"];

const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { relatedInformation: true },
  },
};

export const uriOf = (path: string) => pathToFileURL(path).href;

/** A client of any language server, which runs in a process of its own. */
export class Editor {
  readonly child;
  readonly connection;
  readonly ended;
  /** All that was published, oldest first. */
  readonly published = [];
  readonly messages: string[] = [];
  stderr = "";
  private readonly listeners = new Set<() => void>();

  constructor([program, ...args] = SERVER, env = process.env) {
    this.child = spawn(program, args, { env });
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    this.ended = once(this.child, "close");
    const { stdin, stdout } = this.child;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", (params) => {
      this.published.push(params);
      for (const listener of [...this.listeners]) listener();
    });
    this.connection.onNotification("window/showMessage", ({ message }) => void this.messages.push(message));
    this.connection.listen();
  }

  async initialize(initializationOptions?: object, capabilities = {}) {
    const params = { processId: null, rootUri: null, capabilities: { ...CAPABILITIES, ...capabilities } };
    const result = await this.request("initialize", { ...params, initializationOptions });
    await this.connection.sendNotification("initialized", {});
    return result;
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  request(method: string, params: object, token = CancellationToken.None): Promise<any> {
    return this.connection.sendRequest(method, params, token);
  }

  open(path: string, text = readFileSync(path, "utf8"), uri = uriOf(path)) {
    const textDocument = { uri, languageId: "tablegen", version: 1, text };
    void this.connection.sendNotification("textDocument/didOpen", { textDocument });
    return new OpenFile(this, TextDocument.create(uri, "tablegen", 1, text));
  }

  /** The latest for that address, once they satisfy the test. */
  publishedFor(uri: string, isWanted: (params) => boolean) {
    return new Promise<object[]>((resolve, reject) => {
      const look = () => {
        const last = this.published.findLast((params) => params.uri === uri);
        if (!last || !isWanted(last)) return;
        this.listeners.delete(look);
        resolve(last.diagnostics);
      };
      this.listeners.add(look);
      void this.ended.then(() => reject(new Error(`the server has ended: ${this.stderr}`)));
      look();
      // eslint-disable-next-line @typescript-eslint/no-explicit-any
    }) as Promise<any[]>;
  }

  /** Gives the exit code. */
  async close() {
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    const [code] = await this.ended;
    this.connection.dispose();
    return code;
  }
}

export class OpenFile {
  constructor(
    private readonly editor: Editor,
    readonly document: TextDocument,
  ) {}

  get uri() {
    return this.document.uri;
  }

  get text() {
    return this.document.getText();
  }

  /** Of a piece of the text, or of the `‸` in that piece. */
  positionOf(piece: string) {
    const start = this.text.indexOf(piece.replace("‸", ""));
    if (start < 0) throw new Error(`'${piece}' is not in the text`);
    return this.document.positionAt(start + Math.max(0, piece.indexOf("‸")));
  }

  textIn(range) {
    return this.document.getText(range);
  }

  replace(old: string, text: string) {
    const start = this.positionOf(old);
    this.edit({
      range: { start, end: this.document.positionAt(this.document.offsetAt(start) + old.length) },
      newText: text,
    });
  }

  append(text: string) {
    const end = this.document.positionAt(this.text.length);
    this.edit({ range: { start: end, end }, newText: text });
  }

  edit({ range, newText: text }) {
    const contentChanges = [{ range, text }];
    const { version } = TextDocument.update(this.document, contentChanges, this.document.version + 1);
    const params = { textDocument: { uri: this.uri, version }, contentChanges };
    void this.editor.connection.sendNotification("textDocument/didChange", params);
  }

  close() {
    return this.editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  /** Those of the present text. */
  diagnostics(isWanted: (diagnostics) => boolean = () => true) {
    const { uri, version } = this.document;
    return this.editor.publishedFor(uri, (params) => params.version === version && isWanted(params.diagnostics));
  }

  /** Each as `marked text: message`. */
  async problems(isWanted?: (diagnostics) => boolean) {
    return (await this.diagnostics(isWanted)).map(({ range, message }) => `${this.textIn(range)}: ${message}`);
  }

  ask(method: string, piece?: string, more = {}, token?: CancellationToken) {
    const position = piece === undefined ? undefined : this.positionOf(piece);
    return this.editor.request(`textDocument/${method}`, { textDocument: { uri: this.uri }, position, ...more }, token);
  }

  async hover(piece: string) {
    return (await this.ask("hover", piece))?.contents.value;
  }

  /** Each as `line: title`. */
  async lenses() {
    return (await this.ask("codeLens")).map(({ range, command }) => `${range.start.line + 1}: ${command.title}`);
  }

  command(command: string, ...args: unknown[]) {
    return this.editor.request("workspace/executeCommand", { command, arguments: [this.uri, ...args] });
  }
}
