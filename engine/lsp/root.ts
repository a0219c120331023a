import { CancellationToken, LSPErrorCodes, ResponseError, type Location } from "vscode-languageserver/node";
import { memoize } from "../context/memoize.ts";
import { realPath } from "../host/folders.ts";
import type { LoadRequest } from "../host/setup.ts";
import type { SourceLocation } from "../inspect/location.ts";
import type { AnswerOf, ArgumentsOf } from "../inspect/question.ts";
import { baseName } from "../inspect/text.ts";
import type { QuestionName, Questions } from "../questions.ts";
import { Session } from "../session/session.ts";
import type { DatabaseInfo } from "../session/state.ts";
import type { ThreadPool } from "../session/threads/thread-pool.ts";
import { rangeOf, uriOfFile, type Documents, type OpenDocument } from "./documents.ts";

/** The database was updated before it answered. */
export class Outdated extends Error {}

export type Ask = <Name extends QuestionName>(
  name: Name,
  args: ArgumentsOf<Questions[Name]>,
) => Promise<AnswerOf<Questions[Name]>>;

/** One session, with the editor's buffers laid over its files. */
export class Root {
  readonly session: Session;
  /** Whether it has ever caught up with the buffers. */
  hasOpened = false;
  /** Grows with each use by the user, over all roots. */
  lastUse = 0;
  private isLoading = false;
  private given = new Map<OpenDocument, Uint8Array>();
  private known = { files: [] as readonly string[], paths: new Map<string, string>(), identify: memoize(realPath) };

  constructor(
    pool: ThreadPool,
    readonly request: LoadRequest,
    private readonly documents: Documents,
    private readonly onChange: () => void,
  ) {
    this.session = new Session(pool, {
      isEditor: true,
      // Not at once, since the session is in the middle of a step.
      onState: () => queueMicrotask(onChange),
      onNotice() {},
      onOpened() {},
      shouldReloadOnChange: () => true,
    });
    void this.load(this.session.open(request));
  }

  get info(): DatabaseInfo | undefined {
    return this.session.state.database;
  }

  /** Why the engine has stopped, if it has. */
  get failure(): string | undefined {
    return this.session.state.failure?.message;
  }

  /** The file that is evaluated. */
  get path(): string {
    return this.info?.setup.root ?? this.request.root ?? this.request.path;
  }

  get name(): string {
    return baseName(this.path);
  }

  get identity(): string {
    return this.identify(this.path);
  }

  /** Nothing is under way, so answers are those of the buffers as `sync` last saw them. */
  get isSettled(): boolean {
    const { loading, isUpdating } = this.session.state;
    return !this.isLoading && !loading && !isUpdating;
  }

  /** As the load spells it. Nothing if the load did not read it. */
  pathOf(document: OpenDocument): string | undefined {
    return this.files.paths.get(document.identity);
  }

  identify(path: string): string {
    return this.files.identify(path);
  }

  uriOf(path: string): string {
    return this.documents.withIdentity(this.identify(path))?.uri ?? uriOfFile(path);
  }

  locationOf(location: SourceLocation): Location {
    return { uri: this.uriOf(location.file), range: rangeOf(location) };
  }

  /** Starts an update if a buffer that matters has changed. One that is not on disk may be a missing include. */
  sync(): void {
    if (this.isLoading) return;
    const { given } = this;
    const matters = (each: OpenDocument): boolean =>
      given.has(each) || !each.wasOnDisk || this.pathOf(each) !== undefined || each.path === this.request.path;
    const buffers = this.documents.all.filter(matters);
    if (buffers.length !== given.size || buffers.some((each) => given.get(each) !== each.bytes)) {
      this.given = new Map(buffers.map((each) => [each, each.bytes]));
      this.session.setTrial(Object.fromEntries(buffers.map(({ path, bytes }) => [path, bytes])));
    }
    this.hasOpened ||= this.isSettled;
  }

  reload(): void {
    void this.load(this.session.reload());
  }

  /** For the database as it is now. It throws `Outdated` once that has changed. */
  asker(token = CancellationToken.None): Ask {
    const database = this.info?.id;
    return async (name, args) => {
      if (token.isCancellationRequested) throw cancelled();
      const { reply, cancel } = this.session.ask(name, args, { database });
      const listener = token.onCancellationRequested(cancel);
      const result = await reply;
      listener.dispose();
      if (token.isCancellationRequested) throw cancelled();
      if (result.kind === "refused") throw new ResponseError(LSPErrorCodes.RequestFailed, result.message);
      if (result.kind === "cancelled") throw new Outdated();
      return result.answer as never;
    };
  }

  private get files(): Root["known"] {
    const { files } = this.session;
    const isSame = files.length === this.known.files.length && files.every((path, at) => path === this.known.files[at]);
    if (isSame) return this.known;
    const identify = memoize(realPath);
    return (this.known = { files, identify, paths: new Map(files.toReversed().map((path) => [identify(path), path])) });
  }

  private async load(loading: Promise<void>): Promise<void> {
    this.isLoading = true;
    await loading;
    this.isLoading = false;
    // Opening forgets the trial.
    this.given = new Map([...this.given.keys()].map((document) => [document, new Uint8Array()]));
    this.onChange();
  }
}

export function cancelled(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, "The request was cancelled.");
}
