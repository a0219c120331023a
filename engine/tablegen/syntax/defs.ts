import { LoadStopped } from "../../context/diagnostics.ts";
import type { Defm, Expansion } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { STRCONCAT } from "../operators/strings.ts";
import { addParent, begin } from "../records/build.ts";
import { Expander, forEachRecord, type Entry } from "../records/expansion.ts";
import { RecordKind, TableRecord } from "../records/record.ts";
import { Kind } from "../values/value.ts";
import { parseParent, parseRecordBody } from "./bodies.ts";
import { applyOuterLets } from "./lets.ts";
import type { Parser } from "./parser.ts";
import { addEntry, addMaker } from "./statements.ts";
import { parseMulticlassUse } from "./templates.ts";
import { STATEMENT_KEYWORDS, Token } from "./tokens.ts";
import { Mode, parseExpression } from "./values.ts";

export function parseDef(parser: Parser): void {
  const { lexer, context } = parser;
  const keyword = lexer.start;
  lexer.advance();
  const namePosition = lexer.is(Token.Identifier) ? lexer.start : keyword;
  const written = parseName(parser);
  const name = written ?? anonymousName(parser, keyword, "def");
  const record = new TableRecord(
    written ? RecordKind.Def : RecordKind.AnonymousDef,
    name.value,
    written && namePosition !== name.start ? parser.siteAt(namePosition) : name,
    context.blank,
  );
  if (name.value.type !== parser.types.string) lexer.fail(messages.nameNotString(name.value), record.position);
  if (record.position !== keyword) context.symbols.add(namePosition, "def", namePosition);
  begin(context, record, name);
  context.enter(record);
  parseRecordBody(parser, record);
  context.leave();
  if (written) addMaker(parser, { kind: "def", name });
  addEntry(parser, record);
}

export function parseDefm(parser: Parser): void {
  const { lexer, context } = parser;
  const position = lexer.start;
  lexer.advance();
  const name = parseName(parser) ?? withPrefix(parser, anonymousName(parser, position, "defm"));
  const defm = parser.keepPoint<Defm>({ position, name });
  lexer.expect(Token.Colon, "and a multiclass after the defm's name");

  const entries: Entry[] = [];
  const expander = new Expander(context, parser.isOutermost, entries);
  let hasMore: boolean;
  do {
    const frame: Expansion = {
      kind: "expansion",
      outer: undefined,
      arguments: parseMulticlassUse(parser, true),
      name,
      user: defm,
    };
    addMaker(parser, frame);
    expander.expandMulticlass(frame);
    hasMore = lexer.accept(Token.Comma);
  } while (hasMore && !context.namespace.findClass(lexer.identifier("the name of a multiclass or class")));
  for (; hasMore; hasMore = lexer.accept(Token.Comma)) {
    const parent = parseParent(parser);
    editEach(parser, entries, (record) => addParent(context, record, parent, defm));
  }
  const firstDef = context.defs.length;
  for (const entry of entries) {
    if (parser.lets.length > 0) editEach(parser, [entry], (record) => applyOuterLets(parser, record, defm));
    addEntry(parser, entry);
  }
  endDefm(parser, firstDef);
}

/** The reference makes the defs before it looks for the `;`. If a `,` is what is missing, they lack parents. */
function endDefm({ lexer, context }: Parser, firstDef: number): void {
  try {
    lexer.expect(Token.Semicolon, "or ',' in the defm");
  } catch (error) {
    if (error instanceof LoadStopped && !STATEMENT_KEYWORDS.includes(lexer.token) && !lexer.is(Token.RightBrace))
      for (const def of context.defs.slice(firstDef)) context.failures.unresolved.set(def, error.diagnostic);
    throw error;
  }
}

function editEach({ context }: Parser, entries: readonly Entry[], edit: (record: TableRecord) => void): void {
  forEachRecord(entries, (record) => {
    context.enter(record);
    edit(record);
    context.leave();
  });
}

/** Nothing if the statement has no name. */
function parseName(parser: Parser): Expression | undefined {
  const { lexer, multiclass } = parser;
  if (lexer.is(Token.Colon) || lexer.is(Token.Semicolon) || lexer.is(Token.LeftBrace)) return undefined;
  const name = parser.within(parser.scope, multiclass, () => parseExpression(parser, parser.types.string, Mode.Name));
  if (multiclass === undefined) return name.value.kind === Kind.Unset ? undefined : name;
  return parser.values.freeNames.of(name.value).includes(multiclass.nameVariable.data)
    ? name
    : withPrefix(parser, name);
}

/** Inside a multiclass, a name that does not mention `NAME` gets it in front. */
function withPrefix(parser: Parser, name: Expression): Expression {
  const { multiclass, context } = parser;
  if (multiclass === undefined) return name;
  const prefixed = parser.apply(
    name,
    context.forms.plain(STRCONCAT),
    [multiclass.nameVariable, name.value],
    parser.types.string,
    name.end,
  );
  return parser.close(name, prefixed, name.end);
}

function anonymousName(parser: Parser, start: number, keyword: string): Expression {
  return parser.close(
    { start, firstEntry: parser.context.expressions.length },
    parser.context.newAnonymousName(),
    start + keyword.length,
  );
}
