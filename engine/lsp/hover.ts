import { MarkupKind, type ServerCapabilities } from "vscode-languageserver/node";
import { counted } from "../inspect/report/layout.ts";
import { spelledText } from "../inspect/browse/value-text.ts";
import type { AnswerOf } from "../inspect/question.ts";
import { escapedMarkdown, fenced } from "../inspect/report/markdown.ts";
import type { NameInfo } from "../inspect/source/names.ts";
import { baseName } from "../inspect/text.ts";
import type { Questions } from "../questions.ts";
import { cursorOf, rangeOf } from "./documents.ts";
import { answer, type Server } from "./requests.ts";

type TakenValues = NonNullable<AnswerOf<Questions["valuesAt"]>>;
type PlacedRecord = NonNullable<AnswerOf<Questions["recordAt"]>>;
type Block = { readonly code: string } | { readonly prose: string };

export function serveHover(server: Server): ServerCapabilities {
  const isMarkdown = server.client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
  server.connection.onHover(({ textDocument, position }, token) =>
    answer(server, textDocument, token, { isForAnyLanguage: true }, async ({ document, root, info, file, ask }) => {
      const at = cursorOf(file, position);
      const name = await ask("nameInfo", { at });
      const taken = info.can.editing ? await ask("valuesAt", at) : undefined;
      const record = info.can.editing && !name && !taken ? await ask("recordAt", at) : undefined;
      const location = name?.location ?? taken?.location ?? record?.location;
      const blocks = [
        ...(name ? aboutName(name) : []),
        ...(record ? aboutRecord(record) : []),
        ...(taken ? aboutValues(taken, name, root.name) : []),
      ];
      if (!location || blocks.length === 0) return null;
      const texts = blocks.map((block) => {
        if ("code" in block)
          return isMarkdown ? fenced(block.code, document.text.languageId.replace(/\W/g, "")) : block.code;
        return isMarkdown ? escapedMarkdown(block.prose).replaceAll("\n", "  \n") : block.prose;
      });
      const contents = { kind: isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText, value: texts.join("\n\n") };
      return { contents, range: rangeOf(location) };
    }),
  );
  return { hoverProvider: true };
}

function aboutName({ noun, name, type, owner, comment, facts }: NameInfo): Block[] {
  const head = type === undefined ? `${noun} ${name}` : `${type} ${name}  // ${noun}${owner ? ` of ${owner}` : ""}`;
  const lines = facts.map(({ label, value }) => `  ${label}${value.length > 0 ? `: ${spelledText(value)}` : ""}`);
  return [{ code: [head, ...lines].join("\n") }, ...(comment ? [{ prose: comment }] : [])];
}

function aboutRecord({ kind, name, detail, places: [{ file, line }] }: PlacedRecord): Block[] {
  return [{ code: `${kind} ${name}${detail && ` : ${detail}`}` }, { prose: `Made at ${baseName(file)}:${line}` }];
}

function aboutValues(taken: TakenValues, name: NameInfo | undefined, root: string): Block[] {
  const { text, does, constant, values, otherValues, defs, sampled } = taken;
  const operator = does === undefined ? [] : [{ prose: `${/^!\w+/.exec(text)?.[0]} ${does}.` }];
  if (constant !== undefined)
    return [
      ...operator,
      ...(name?.kind === "defvar" ? [] : [{ code: text === constant ? text : `${text} = ${constant}` }]),
    ];
  if (values.length === 0) return operator;
  const among = sampled < defs ? `a sample of ${counted(sampled, "def")} out of ${defs}` : "the defs";
  const lines = values.map(
    (each) =>
      `${each.text}  // ${counted(each.defs, "def")}: ${each.examples.join(", ")}${each.defs > each.examples.length ? ", …" : ""}`,
  );
  return [
    ...operator,
    { prose: `Values of ${text} in ${among} of ${root}:` },
    { code: [...lines, ...(otherValues > 0 ? [`// and ${counted(otherValues, "other value")}`] : [])].join("\n") },
  ];
}
