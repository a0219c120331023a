// Completion, the arguments of what is being called, and fixes.
import {
  CodeActionKind,
  CompletionItemKind,
  type CodeAction,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from "vscode-languageserver/node";
import type { AnswerOf } from "../inspect/question.ts";
import type { Questions } from "../questions.ts";
import { EXPLAIN, PICK_ROOT } from "./commands.ts";
import { rangeOf } from "./documents.ts";
import { answer, type Server } from "./requests.ts";

const ITEM_KINDS: Record<AnswerOf<Questions["completeAt"]>["items"][number]["kind"], CompletionItemKind> = {
  keyword: CompletionItemKind.Keyword,
  operator: CompletionItemKind.Function,
  type: CompletionItemKind.TypeParameter,
  class: CompletionItemKind.Class,
  multiclass: CompletionItemKind.Interface,
  def: CompletionItemKind.Constant,
  field: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
};
/** Editors offer this kind when asked, and light no bulb for it. */
const OWN_ACTION = `${CodeActionKind.Source}.tdscope`;

export function serveTyping(server: Server): ServerCapabilities {
  const { connection, documents } = server;
  const manner = { outlastsEdits: true };
  const textAround = ({ textDocument, position }: TextDocumentPositionParams): { before: string; after: string } => {
    const document = documents.named(textDocument.uri);
    const [text = "", offset] = [document?.source(), document?.text.offsetAt(position)];
    return { before: text.slice(0, offset), after: text.slice(offset) };
  };

  connection.onCompletion((params, token) => {
    const { textDocument, position } = params;
    const text = textAround(params);
    return answer(server, textDocument, token, manner, async ({ file, ask }) => {
      const { typedLength, items, isCut } = await ask("completeAt", { file, ...text });
      const range = { start: { ...position, character: position.character - typedLength }, end: position };
      return {
        isIncomplete: isCut,
        items: items.map(({ name, text: newText, kind, detail }, rank) => ({
          label: name.replace("<", ""),
          kind: ITEM_KINDS[kind],
          detail,
          sortText: String(rank).padStart(4, "0"),
          textEdit: { range, newText },
        })),
      };
    });
  });

  connection.onSignatureHelp((params, token) => {
    const text = textAround(params);
    return answer(server, params.textDocument, token, manner, async ({ file, ask }) => {
      const signature = await ask("signatureAt", { file, ...text });
      if (!signature) return null;
      const { name, parameters, active, comment } = signature;
      let end = name.length + "<".length - ", ".length;
      const spans = parameters.map((each): [number, number] => [(end += ", ".length), (end += each.length)]);
      const label = `${name}<${parameters.join(", ")}>`;
      const own = { label, documentation: comment, parameters: spans.map((span) => ({ label: span })) };
      return { signatures: [own], activeSignature: 0, activeParameter: active };
    });
  });

  connection.onCodeAction(({ textDocument: { uri }, range, context }, token) =>
    answer(server, { uri }, token, { isPassive: true }, async ({ root, file, ask }) => {
      const fixes = await ask("quickFixes", { file, line: range.start.line + 1, endLine: range.end.line + 1 });
      const own = (title: string, command: string, ...rest: unknown[]): CodeAction => ({
        title,
        kind: OWN_ACTION,
        command: { title, command, arguments: [uri, ...rest] },
      });
      const actions = fixes.map(({ title, code, problem, replaced, text, isOnly }): CodeAction => {
        const { start } = rangeOf(problem);
        return {
          title,
          kind: CodeActionKind.QuickFix,
          isPreferred: isOnly,
          diagnostics: context.diagnostics.filter(
            (each) =>
              each.code === code &&
              each.range.start.line === start.line &&
              each.range.start.character === start.character,
          ),
          edit: { changes: { [root.uriOf(replaced.file)]: [{ range: rangeOf(replaced), newText: text }] } },
        };
      });
      actions.push(
        own("Explain in tdscope", EXPLAIN, range.start.line),
        own("Evaluate through another root…", PICK_ROOT),
      );
      return actions.filter(({ kind }) => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true);
    }),
  );

  return {
    completionProvider: { triggerCharacters: ["!", "."] },
    signatureHelpProvider: { triggerCharacters: ["<", ","] },
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, OWN_ACTION] },
  };
}
