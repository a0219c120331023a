// Definitions, references, symbols and the type hierarchy.
import {
  DocumentHighlightKind,
  SymbolKind,
  type CancellationToken,
  type DocumentSymbol,
  type ServerCapabilities,
  type SymbolInformation,
  type TypeHierarchyItem,
} from "vscode-languageserver/node";
import type { AnswerOf } from "../inspect/question.ts";
import type { Questions } from "../questions.ts";
import { cursorOf, rangeOf } from "./documents.ts";
import { answer, type Server } from "./requests.ts";
import { Outdated, type Ask, type Root } from "./root.ts";

type OutlineEntry = AnswerOf<Questions["outline"]>[number];
type PlacedRecord = AnswerOf<Questions["recordsMatching"]>[number];
/** What a hierarchy's item takes to the client and back. */
type ItemData = Pick<PlacedRecord, "kind" | "name"> & { readonly root: string };

const SYMBOL_KINDS: Record<OutlineEntry["kind"], SymbolKind> = {
  class: SymbolKind.Class,
  multiclass: SymbolKind.Interface,
  def: SymbolKind.Constant,
  defm: SymbolKind.Constant,
  defset: SymbolKind.Array,
  defvar: SymbolKind.Variable,
  deftype: SymbolKind.TypeParameter,
  field: SymbolKind.Field,
  argument: SymbolKind.Property,
};

export function serveNavigation(server: Server): ServerCapabilities {
  const { connection, client, roots } = server;
  const anyLanguage = { isForAnyLanguage: true };

  connection.onDefinition(({ textDocument, position }, token) =>
    answer(server, textDocument, token, anyLanguage, async ({ root, info, file, ask }) => {
      const at = cursorOf(file, position);
      const record = info.can.editing ? await ask("recordAt", at) : undefined;
      const places = record?.places ?? [(await ask("nameInfo", { at }))?.definition ?? []].flat();
      return places.map((place) => root.locationOf(place));
    }),
  );

  connection.onReferences(({ textDocument, position, context }, token) =>
    answer(server, textDocument, token, anyLanguage, async ({ root, file, ask }) => {
      const at = cursorOf(file, position);
      const [places, name] = await Promise.all([ask("references", at), ask("nameInfo", { at })]);
      const wanted = places.filter((place) => context.includeDeclaration || !isSameStart(place, name?.definition));
      return wanted.map((place) => root.locationOf(place));
    }),
  );

  connection.onDocumentHighlight(({ textDocument, position }, token) =>
    answer(server, textDocument, token, { ...anyLanguage, isPassive: true }, async ({ file, ask }) => {
      const places = (await ask("references", cursorOf(file, position))).filter((place) => place.file === file);
      return places.map((place) => ({ range: rangeOf(place), kind: DocumentHighlightKind.Text }));
    }),
  );

  connection.onDocumentLinks(({ textDocument }, token) =>
    answer(server, textDocument, token, { isPassive: true }, async ({ root, file, ask }) =>
      (await ask("includeLinks", { file })).map(({ location, target }) => ({
        range: rangeOf(location),
        target: root.uriOf(target),
      })),
    ),
  );

  connection.onDocumentSymbol(({ textDocument }, token) =>
    answer(server, textDocument, token, { isPassive: true }, async ({ file, ask }) => {
      const symbols = (await ask("outline", { file })).map(documentSymbol);
      const isTree = client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
      return isTree ? symbols : flattened(symbols, textDocument.uri, undefined);
    }),
  );

  /** Asks the roots that are wanted once all are up to date. */
  async function askRoots<Item>(
    token: CancellationToken,
    isWanted: (root: Root) => boolean,
    work: (root: Root, ask: Ask) => Promise<Item[]>,
  ): Promise<Item[][]> {
    for (;;) {
      const wanted = (await roots.allSettled(token)).filter((root) => root.info?.can.editing && isWanted(root));
      try {
        return await Promise.all(wanted.map((root) => work(root, root.asker(token))));
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
      }
    }
  }

  connection.onWorkspaceSymbol(async ({ query }, token) => {
    const lists = await askRoots(
      token,
      () => true,
      async (root, ask) =>
        (await ask("recordsMatching", { text: query })).map(({ kind, name, detail, places }, rank) => ({
          rank,
          symbol: { name, kind: SYMBOL_KINDS[kind], containerName: detail, location: root.locationOf(places[0]) },
        })),
    );
    const best = lists.flat().sort((left, right) => left.rank - right.rank);
    return [...new Map(best.map(({ symbol }) => [JSON.stringify(symbol), symbol])).values()];
  });

  const { typeHierarchy } = connection.languages;
  typeHierarchy.onPrepare(({ textDocument, position }, token) =>
    answer(server, textDocument, token, {}, async ({ root, file, ask }) => {
      const record = await ask("recordAt", cursorOf(file, position));
      return record ? [hierarchyItem(root, record)] : null;
    }),
  );
  const relatives = async (
    question: "parentRecords" | "heirRecords",
    item: TypeHierarchyItem,
    token: CancellationToken,
  ): Promise<TypeHierarchyItem[] | null> => {
    const { root: path, ...name } = item.data as ItemData;
    const lists = await askRoots(
      token,
      (root) => root.path === path,
      async (root, ask) => (await ask(question, name)).map((record) => hierarchyItem(root, record)),
    );
    return lists.at(0) ?? null;
  };
  typeHierarchy.onSupertypes(({ item }, token) => relatives("parentRecords", item, token));
  typeHierarchy.onSubtypes(({ item }, token) => relatives("heirRecords", item, token));

  return {
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    documentLinkProvider: {},
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    typeHierarchyProvider: true,
  };
}

function isSameStart(left: PlacedRecord["places"][number], right: typeof left | undefined): boolean {
  return left.file === right?.file && left.line === right.line && left.character === right.character;
}

function documentSymbol({ kind, name, detail, location, nameLocation, children }: OutlineEntry): DocumentSymbol {
  const [range, selectionRange] = [location, nameLocation].map(rangeOf);
  return { name, detail, kind: SYMBOL_KINDS[kind], range, selectionRange, children: children.map(documentSymbol) };
}

function flattened(symbols: DocumentSymbol[], uri: string, containerName: string | undefined): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(children, uri, name),
  ]);
}

function hierarchyItem(root: Root, { kind, name, detail, places }: PlacedRecord): TypeHierarchyItem {
  const { uri, range } = root.locationOf(places[0]);
  const data: ItemData = { kind, name, root: root.path };
  return { name, kind: SYMBOL_KINDS[kind], detail, uri, range, selectionRange: range, data };
}
