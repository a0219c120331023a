// What an editor draws on and between the lines.
import {
  FoldingRangeKind,
  InlayHintKind,
  Range,
  SemanticTokensBuilder,
  SemanticTokenTypes,
  type CodeLens,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { counted } from "../inspect/report/layout.ts";
import type { SourceLocation } from "../inspect/location.ts";
import type { Style } from "../inspect/source/model.ts";
import { EXPLAIN, PICK_ROOT } from "./commands.ts";
import { rangeOf } from "./documents.ts";
import { answer, type Server } from "./requests.ts";

const LINES_A_PAGE = 1_000;
const TOKEN_TYPES: Record<Exclude<Style, "invalid">, SemanticTokenTypes> = {
  keyword: SemanticTokenTypes.keyword,
  string: SemanticTokenTypes.string,
  number: SemanticTokenTypes.number,
  comment: SemanticTokenTypes.comment,
  off: SemanticTokenTypes.comment,
  record: SemanticTokenTypes.class,
  variable: SemanticTokenTypes.variable,
  field: SemanticTokenTypes.property,
};
const LEGEND = [...new Set(Object.values(TOKEN_TYPES))];

export function serveAnnotations(server: Server): ServerCapabilities {
  const { connection } = server;
  const passive = { isPassive: true };

  connection.onCodeLens(({ textDocument: { uri } }, token) =>
    answer(server, { uri }, token, passive, async ({ document, root, info, file, ask }) => {
      const [made, lets] = await Promise.all([ask("madeInFile", { file }), ask("letsInFile", { file })]);
      const lens = (location: SourceLocation, title: string): CodeLens => ({
        range: Range.create(rangeOf(location).start, rangeOf(location).start),
        command: { title, command: EXPLAIN, arguments: [uri, location.line - 1] },
      });
      const lenses = made.map(({ location, count, only }) =>
        lens(location, `made ${only && !only.anonymous ? only.name : count === 0 ? "no defs" : counted(count, "def")}`),
      );
      const told = lets.filter(({ isObvious }) => !isObvious);
      for (const [index, { location, target, wins, loses }] of told.entries()) {
        const sharesLine = [told[index - 1], told[index + 1]].some((other) => other?.location.line === location.line);
        lenses.push(lens(location, `${sharesLine ? `${target} ` : ""}${fateOf(wins, loses, info.errors > 0)}`));
      }
      const through = { title: `evaluated through ${root.name}`, command: PICK_ROOT, arguments: [uri] };
      if (root.identity !== document.identity) lenses.push({ range: Range.create(0, 0, 0, 0), command: through });
      return lenses.sort(
        ({ range: { start: left } }, { range: { start: right } }) =>
          left.line - right.line || left.character - right.character,
      );
    }),
  );

  connection.languages.inlayHint.on(({ textDocument, range }, token) =>
    answer(server, textDocument, token, passive, async ({ file, ask }) => {
      const hints = await ask("argumentHints", { file, line: range.start.line + 1, endLine: range.end.line + 1 });
      return hints.map(({ location, name }) => ({
        position: rangeOf(location).start,
        label: `${name}:`,
        kind: InlayHintKind.Parameter,
        paddingRight: true,
      }));
    }),
  );

  connection.onFoldingRanges(({ textDocument }, token) =>
    answer(server, textDocument, token, passive, async ({ file, ask }) =>
      (await ask("folds", { file })).map(({ line, endLine, kind }) => ({
        startLine: line - 1,
        endLine: endLine - 1,
        kind: kind && (kind === "comment" ? FoldingRangeKind.Comment : FoldingRangeKind.Region),
      })),
    ),
  );

  connection.languages.semanticTokens.on(({ textDocument }, token) =>
    answer(server, textDocument, token, { ...passive, isForAnyLanguage: true }, async ({ document, file, ask }) => {
      const builder = new SemanticTokensBuilder();
      for (let first = 0; first < document.text.lineCount; first += LINES_A_PAGE) {
        const lines = await ask("sourceColours", { file, line: first + 1, count: LINES_A_PAGE });
        for (const [index, runs] of lines.entries())
          for (const [start, end, style] of runs)
            if (style !== "invalid" && end > start)
              builder.push(first + index, start, end - start, LEGEND.indexOf(TOKEN_TYPES[style]), 0);
      }
      return { data: builder.build().data };
    }),
  );

  return {
    codeLensProvider: {},
    inlayHintProvider: true,
    foldingRangeProvider: true,
    semanticTokensProvider: { legend: { tokenTypes: LEGEND, tokenModifiers: [] }, full: true },
  };
}

/** An edit of one file changes what is drawn in others. */
export function refreshAnnotations({ connection, client: { workspace } }: Server): void {
  const ignore = (): void => {};
  if (workspace?.codeLens?.refreshSupport) connection.sendRequest("workspace/codeLens/refresh").catch(ignore);
  if (workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(ignore);
  if (workspace?.semanticTokens?.refreshSupport) connection.languages.semanticTokens.refresh().catch(ignore);
}

/** A let may win in a def that an error kept from being made. Its lens stays, or the lines would jump with each slip. */
function fateOf(wins: number, loses: number, hasErrors: boolean): string {
  if (wins === 0 && hasErrors) return "wins in no def that could be made";
  if (wins === 0) return loses === 0 ? "reaches no def" : `never wins, loses in ${counted(loses, "def")}`;
  return `wins in ${counted(wins, "def")}${loses === 0 ? "" : `, loses in ${loses}`}`;
}
