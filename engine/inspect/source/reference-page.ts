import { toDisplay } from "../../context/bytes.ts";
import type { SourceFile, Span } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import type { SourceLocation } from "../location.ts";
import { QuestionError } from "../question.ts";
import { baseName } from "../text.ts";
import { locateSpan, type Cursor } from "./files.ts";
import type { SourceModel } from "./model.ts";
import { describe, inOrder, mentionAt, type Definition } from "./names.ts";

const SHOWN_BEFORE = 16;
const SHOWN_AFTER = 160;

/** The part of a line around a name. */
export interface Excerpt {
  readonly location: SourceLocation;
  readonly before: string;
  readonly name: string;
  readonly after: string;
}

export type ReferenceRow =
  | { readonly kind: "file"; readonly file: string; readonly count: number }
  | ({ readonly kind: "use" | "definition" } & Excerpt);

export interface ReferencePage {
  readonly symbol: Definition;
  /** Without the definition, and before the filter. */
  readonly uses: number;
  readonly total: number;
  readonly rows: readonly ReferenceRow[];
}

interface ReferencePageArguments {
  readonly at: Cursor;
  /** Keeps the references whose line or file name holds this, in any case. */
  readonly filter: string;
  readonly start: number;
  readonly count: number;
}

/** Some rows of the list of references, which has a heading for each file. */
export function referencePage(source: SourceModel, database: Database, args: ReferencePageArguments): ReferencePage {
  const { sources } = database.context;
  const mention = mentionAt(source, database, args.at);
  if (!mention) throw new QuestionError("there is no name at that place; the file may have changed");
  const spans = inOrder(source.referencesTo(database, mention));
  const isDefinition = (span: Span): boolean => span.start === mention.definition.start;
  const wanted = args.filter.toLowerCase();
  const matches = (file: SourceFile, { start }: Span): boolean =>
    `${baseName(file.path)}\n${toDisplay(file.lineText(file.lineAt(start)))}`.toLowerCase().includes(wanted);

  const rows: (Span | { kind: "file"; file: string; count: number })[] = [];
  let heading: { kind: "file"; file: string; count: number } | undefined;
  for (const span of spans) {
    const file = sources.fileAt(span.start);
    if (wanted !== "" && !matches(file, span)) continue;
    if (heading?.file !== file.path) rows.push((heading = { kind: "file", file: file.path, count: 0 }));
    heading.count++;
    rows.push(span);
  }
  return {
    symbol: describe(database, mention),
    uses: spans.filter((span) => !isDefinition(span)).length,
    total: rows.length,
    rows: rows
      .slice(args.start, args.start + args.count)
      .map((row) =>
        "file" in row ? row : { kind: isDefinition(row) ? "definition" : "use", ...excerpt(database, row) },
      ),
  };
}

export function excerpt(database: Database, span: Span, shownBefore = SHOWN_BEFORE): Excerpt {
  const location = locateSpan(database, span);
  const line = toDisplay(database.context.sources.fileAt(span.start).lineText(location.line));
  const squeeze = (text: string): string => text.replace(/\s+/g, " ");
  const before = [
    ...squeeze(line.slice(Math.max(0, location.character - SHOWN_AFTER), location.character)).trimStart(),
  ];
  return {
    location,
    before: (before.length > shownBefore ? ["…", ...before.slice(1 - shownBefore)] : before).join(""),
    name: line.slice(location.character, location.endCharacter),
    after: squeeze(line.slice(location.endCharacter, location.endCharacter + SHOWN_AFTER)),
  };
}
