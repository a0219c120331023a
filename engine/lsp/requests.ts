import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type TextDocumentIdentifier,
} from "vscode-languageserver/node";
import type { DatabaseInfo } from "../session/state.ts";
import type { Documents, OpenDocument } from "./documents.ts";
import { Outdated, type Ask, type Root } from "./root.ts";
import type { Roots } from "./roots.ts";

/** What a group of features is given. */
export interface Server {
  readonly connection: Connection;
  readonly client: ClientCapabilities;
  readonly documents: Documents;
  readonly roots: Roots;
}

/** A document in a root that is up to date with it. */
export interface Served {
  readonly document: OpenDocument;
  readonly root: Root;
  readonly info: DatabaseInfo;
  /** As the load spells it. */
  readonly file: string;
  readonly ask: Ask;
}

export interface Manner {
  /** The editor asks by itself, so this does not count as a use. */
  readonly isPassive?: boolean;
  /** It needs only what every language has. */
  readonly isForAnyLanguage?: boolean;
  /** It has taken the text that it needs, and so outlasts later edits. */
  readonly outlastsEdits?: boolean;
}

/** Answers for the text that the request was about, or fails: an answer for a later text would point to wrong places. */
export async function answer<Result>(
  { documents, roots }: Server,
  { uri }: TextDocumentIdentifier,
  token: CancellationToken,
  manner: Manner,
  work: (served: Served) => Promise<Result>,
): Promise<Result | null> {
  const document = documents.named(uri);
  if (!document) return null;
  const { version } = document.text;
  const refuseIfEdited = (): void => {
    if (document.text.version !== version && !manner.outlastsEdits)
      throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed.");
  };
  if (!manner.isPassive) roots.use(document);
  for (;;) {
    const root = await roots.settledRootOf(document, token);
    refuseIfEdited();
    if (root?.failure !== undefined && !manner.isPassive)
      throw new ResponseError(LSPErrorCodes.RequestFailed, root.failure);
    const [info, file] = [root?.info, root?.pathOf(document)];
    if (!root || !info || file === undefined || root.failure !== undefined) return null;
    if (!info.can.editing && !manner.isForAnyLanguage) return null;
    try {
      const result = await work({ document, root, info, file, ask: root.asker(token) });
      refuseIfEdited();
      return result;
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
    }
  }
}
