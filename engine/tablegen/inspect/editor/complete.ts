import { toBytes } from "../../../context/bytes.ts";
import type { Database } from "../../../inspect/database.ts";
import type { TableGenContext } from "../../context.ts";
import type { Template } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import {
  fieldCandidate,
  globalValues,
  namedDefs,
  operators,
  parametersOf,
  ranked,
  types,
  type Candidate,
  type Ranked,
} from "../candidates.ts";
import { tableGenOf } from "../open.ts";
import { RECORDS, statementsOf, type Statement } from "../source/statements.ts";
import { Draft, dropComments, scanText, type Typing } from "./draft.ts";
import { common, inheritedFields, localsOf, shapeOfType, Shapes, type Local, type Shape } from "./scope.ts";

const MOST_COMPLETIONS = 300;
const IN_ANY_BLOCK = ["def", "defm", "defvar", "let", "foreach", "if", "assert", "dump"];
const OUTSIDE_MULTICLASSES = ["class", "multiclass", "defset", "deftype", "include"];
const IN_A_BODY = ["let", "defvar", "assert", "dump", "field", "code"];
const BEFORE_A_NEW_NAME: readonly unknown[] = [
  Token.Class,
  Token.Multiclass,
  Token.Defvar,
  Token.Deftype,
  Token.Foreach,
  Token.Include,
  Token.Directive,
];
const ENDS_AN_OPERAND: readonly unknown[] = [
  Token.Identifier,
  Token.Greater,
  Token.RightParen,
  Token.RightBracket,
  Token.String,
  Token.Integer,
  Token.BitType,
  Token.IntType,
  Token.StringType,
  Token.DagType,
  Token.CodeType,
];
const BEFORE_A_STATEMENT: readonly unknown[] = [
  Token.Semicolon,
  Token.LeftBrace,
  Token.RightBrace,
  Token.In,
  Token.Then,
  Token.Else,
];

export interface Completions {
  /** How many characters before the cursor each replaces. */
  readonly typedLength: number;
  readonly items: readonly Ranked[];
  /** More fit than are listed. */
  readonly isCut: boolean;
}

export function completeAt(database: Database, typing: Typing): Completions {
  const { context, model } = tableGenOf(database);
  const draft = new Draft(model, typing);
  const next = /^\w*(.?)/.exec(typing.after)?.[1] ?? "";
  const candidates = draft.isInCode ? definedBefore(context, typing, candidatesFor(draft, typing)) : [];
  const items = ranked(candidates, draft.typed, next, MOST_COMPLETIONS);
  return { typedLength: draft.typed.length, items, isCut: items.length === MOST_COMPLETIONS };
}

/** The load also knows what the rest of this file defines, which cannot be used yet. */
function* definedBefore(context: TableGenContext, typing: Typing, all: Iterable<Candidate>): Generator<Candidate> {
  const file = context.sources.files.find(({ path }) => path === typing.file);
  const [cursor, end] = file ? [file.base + Buffer.byteLength(typing.before), file.base + file.text.length] : [0, 0];
  for (const each of all) if (!each.record || each.record.position < cursor || each.record.position > end) yield each;
}

function candidatesFor(draft: Draft, typing: Typing): Iterable<Candidate> {
  const { context, statement, tokens } = draft;
  const previous = draft.previous();
  if (draft.typed.startsWith("!")) return operators();
  if (BEFORE_A_NEW_NAME.includes(previous)) return [];
  const isInHead = statement !== undefined && statement.headEnd >= tokens.length;
  const isInBody = statement !== undefined && !isInHead && RECORDS.includes(statement.kind);
  const opener = draft.openerBefore(tokens.length);
  if (!isInHead && !isInBody) return startsOfStatements(draft);
  const locals = localsOf(draft);
  if (previous === Token.Dot) {
    const subject = new Shapes(draft, locals).of(statement.at + 1, tokens.length - 1);
    return subject && !subject.isList
      ? subject.records.flatMap(({ layout }) => layout.fields().map(fieldCandidate))
      : [];
  }
  const startsItem = previous === Token.Let || (previous === Token.Comma && opener < 0);
  if (statement.kind === Token.Let && startsItem) return fieldsUnderLet(draft, typing, statement);
  if (previous === Token.Let) return locals.filter(({ kind }) => kind === "field");
  if (isInBody && opener < 0 && (previous === Token.Semicolon || tokens.length - 1 === statement.headEnd))
    return [...keywords(IN_A_BODY), ...types(context)];
  if (wantsType(draft, statement, opener)) return types(context);
  if (isInHead && opener < 0 && (previous === Token.Colon || previous === Token.Comma))
    return parents(draft, statement);
  if (ENDS_AN_OPERAND.includes(previous) && tokens[opener]?.kind !== Token.LeftParen)
    return isInHead && opener < 0
      ? keywords({ [Token.If]: ["then"], [Token.Let]: ["in"], [Token.Foreach]: ["in"] }[statement.kind] ?? [])
      : [];
  return isInHead && previous === statement.kind && RECORDS.includes(previous) ? locals : values(draft, locals);
}

function keywords(names: readonly string[]): Candidate[] {
  return names.map((name) => ({ name, kind: "keyword", detail: () => "keyword" }));
}

function startsOfStatements(draft: Draft): Candidate[] {
  let outer = draft.statement;
  while (outer && outer.kind !== Token.Multiclass) outer = outer.outer;
  const mayBeElse =
    BEFORE_A_STATEMENT.includes(draft.previous()) &&
    draft.statements.some(({ kind, next }) => kind === Token.If && next === draft.tokens.length);
  return keywords([...IN_ANY_BLOCK, ...(outer ? [] : OUTSIDE_MULTICLASSES), ...(mayBeElse ? ["else"] : [])]);
}

function wantsType(draft: Draft, { kind, at }: Statement, opener: number): boolean {
  const previous = draft.previous();
  if (previous === Token.Field || previous === Token.Defset || (kind === Token.Deftype && previous === Token.Equals))
    return true;
  if (draft.tokens[opener]?.kind !== Token.Less) return false;
  const owner = draft.tokens[opener - 1].kind;
  if (owner === Token.ListType || owner === Token.Operator || owner === Token.RightBracket) return true;
  const isDeclaration = opener === at + 2 && (kind === Token.Class || kind === Token.Multiclass);
  return isDeclaration && (previous === Token.Less || previous === Token.Comma);
}

/** A `defm` lists multiclasses, and may go on with classes. */
function parents(draft: Draft, { kind }: Statement): Candidate[] {
  const { classes, multiclasses } = draft.context;
  const named = (templates: Iterable<Template>, own: "class" | "multiclass"): Candidate[] =>
    Array.from(templates, (record) => {
      const detail = (): string => (record.parameters.length > 0 ? `${own} ${parametersOf(record)}` : own);
      return { name: record.label, kind: own, record, detail };
    });
  if (kind === Token.Def || kind === Token.Class) return named(classes.values(), "class");
  if (kind !== Token.Defm && kind !== Token.Multiclass) return [];
  const mayBeClass = kind === Token.Defm && draft.previous() === Token.Comma;
  return [...named(multiclasses.values(), "multiclass"), ...(mayBeClass ? named(classes.values(), "class") : [])];
}

/** A `let` around statements must find its field in every record that they make. */
function fieldsUnderLet(draft: Draft, { before, after }: Typing, { start }: Statement): Candidate[] {
  const scanned = dropComments(scanText(toBytes(before + after).slice(start)));
  const [own, ...later] = statementsOf(scanned);
  const lists = later
    .filter(({ kind, at }) => RECORDS.includes(kind) && at < own.next)
    .map((each) => inheritedFields(draft.context, scanned, each));
  return common(lists, ({ name }) => name).map(fieldCandidate);
}

/** What is in scope comes first, and then the defs of the type that is wanted. */
function* values(draft: Draft, locals: readonly Local[]): Generator<Candidate> {
  const { context, tokens } = draft;
  const call = draft.call();
  const previous = draft.previous();
  const isArgument = call !== undefined && draft.openerBefore(tokens.length) === call.opener;
  yield* locals.filter(({ kind }) => kind !== "field");
  if (isArgument && (previous === Token.Less || previous === Token.Comma))
    for (const { name, variable } of call.template.parameters.slice(call.parameter))
      yield { name: name.text, kind: "field", suffix: " = ", detail: () => `template argument, ${variable.type.text}` };
  const parameter = call?.template.parameters.at(call.parameter);
  const wanted = parameter ? shapeOfType(parameter.variable.type) : wantedByLet(draft, locals);
  const [type] = wanted?.records ?? [];
  if (type) {
    const { model } = draft;
    yield* namedDefs(
      context,
      context.defs.filter((def) => model.superclassesOf(def).includes(type)),
    );
  }
  yield* locals;
  yield* keywords(["true", "false"]);
  yield* globalValues(context, context.defs);
}

function wantedByLet({ tokens, scanned, statement }: Draft, locals: readonly Local[]): Shape | undefined {
  const keyword = tokens.findLastIndex(({ kind }) => kind === Token.Let || kind === Token.Semicolon);
  if (keyword < (statement?.at ?? 0) || tokens[keyword]?.kind !== Token.Let || !tokens[keyword + 1]) return undefined;
  return locals.find(({ kind, name }) => kind === "field" && name === scanned.textOf(tokens[keyword + 1]))?.shape();
}
