// What the names in a draft mean, as far as its text and the last load tell.
import type { TableGenContext } from "../../context.ts";
import { forEachRecord } from "../../records/expansion.ts";
import type { FieldDeclaration } from "../../records/layout.ts";
import type { TableRecord } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import type { Type } from "../../values/types.ts";
import { Kind, type Value } from "../../values/value.ts";
import { fieldCandidate, type Candidate } from "../candidates.ts";
import type { ScannedFile } from "../source/scanned-file.ts";
import { findOutsideBrackets, RECORDS, type Statement } from "../source/statements.ts";
import { declaredName, membersOf, parametersIn, type Declaration } from "./declarations.ts";
import type { Draft } from "./draft.ts";

const BEFORE_A_SUBSCRIPT: readonly number[] = [Token.Identifier, Token.RightParen];

/** What is known of a value: whose fields it has, or its items have. */
export interface Shape {
  readonly records: readonly TableRecord[];
  readonly isList: boolean;
}

export interface Local extends Candidate {
  shape(): Shape | undefined;
}

/** Innermost first. */
export function localsOf(draft: Draft): Local[] {
  const { scanned, statements, context, tokens } = draft;
  const locals: Local[] = [];
  const variable = (name: number, detail: string, shape: Local["shape"]): number =>
    locals.push({ name: draft.textAt(name), kind: "variable", detail: () => detail, shape });
  const valued = (name: number, next: number): Local["shape"] => {
    // It sees only what was declared before it, which comes later in the list.
    const own = locals.length;
    return () => new Shapes(draft, locals.slice(own + 1)).of(name + 2, Math.min(next, tokens.length));
  };
  const declare = ({ kind, first, name, next }: Declaration): void => {
    if (next >= tokens.length) return;
    if (kind === "defvar") return void variable(name, "defvar", valued(name, next));
    const type = scanned.textOf({ start: tokens[first].start, end: tokens[name - 1].end });
    const shape = (): Shape => shapeOfTypeText(context, type);
    locals.push({ name: draft.textAt(name), kind: kind === "field" ? kind : "variable", detail: () => type, shape });
  };
  for (let statement = draft.statement; statement; statement = statement.outer) {
    const { kind, at, headEnd } = statement;
    membersOf(scanned, statement).reverse().forEach(declare);
    for (const inner of statements.toReversed()) {
      const isEarlier = inner.outer === statement && inner.kind === Token.Defvar && inner.next <= tokens.length;
      if (isEarlier) variable(inner.at + 1, "defvar", valued(inner.at + 1, inner.headEnd));
    }
    parametersIn(scanned, statement).forEach(declare);
    if (kind === Token.Class || kind === Token.Multiclass)
      locals.push({ name: "NAME", kind: "variable", detail: () => "string", shape: () => undefined });
    if (kind === Token.Foreach && headEnd < tokens.length && declaredName(tokens, at + 1, headEnd) === at + 1) {
      const list = valued(at + 1, headEnd);
      variable(at + 1, "loop variable", () => ({ records: list()?.records ?? [], isList: false }));
    }
    if (RECORDS.includes(kind) && headEnd < tokens.length)
      for (const field of inheritedFields(context, scanned, statement))
        locals.push({ ...fieldCandidate(field), shape: () => shapeOfType(field.type) });
  }
  return locals;
}

/** For a `defm`, those that all of its defs have. */
export function inheritedFields(
  context: TableGenContext,
  scanned: ScannedFile,
  statement: Statement,
): FieldDeclaration[] {
  const { tokens } = scanned;
  const { kind, at, headEnd } = statement;
  const ofClasses: FieldDeclaration[] = [];
  const ofDefs: FieldDeclaration[][] = [];
  const ends = [Token.LeftBrace, Token.Semicolon];
  let before = findOutsideBrackets(tokens, at + 1, [Token.Colon, ...ends]);
  for (
    ;
    before + 1 < Math.min(headEnd, tokens.length);
    before = findOutsideBrackets(tokens, before + 1, [Token.Comma, ...ends])
  ) {
    const name = scanned.textOf(tokens[before + 1]);
    const multiclass = kind === Token.Defm ? context.multiclasses.get(name) : undefined;
    if (multiclass) forEachRecord(multiclass.entries, ({ layout }) => ofDefs.push([...layout.fields()]));
    else ofClasses.push(...(context.classes.get(name)?.layout.fields() ?? []));
  }
  return [...common(ofDefs, ({ name }) => name), ...ofClasses];
}

/** The items of the first list that every list has. */
export function common<Item>(lists: readonly (readonly Item[])[], keyOf: (item: Item) => unknown): Item[] {
  const sets = lists.slice(1).map((list) => new Set(list.map(keyOf)));
  return (lists.at(0) ?? []).filter((item) => sets.every((set) => set.has(keyOf(item))));
}

export function shapeOfType(type: Type): Shape {
  return { records: (type.element ?? type).classes, isList: type.element !== undefined };
}

function shapeOfTypeText({ classes }: TableGenContext, text: string): Shape {
  const record = classes.get(/(\w+)[\s>]*$/.exec(text)?.[1] ?? "");
  return { records: record ? [record] : [], isList: /\blist\b/.test(text) };
}

function shapeOfValue(value: Value): Shape {
  return value.kind === Kind.Def ? { records: [value.data], isList: false } : shapeOfType(value.type);
}

/** Follows names, fields, subscripts, casts and `Class<args>`. Of any other expression it knows nothing. */
export class Shapes {
  constructor(
    private readonly draft: Draft,
    private readonly locals: readonly Local[],
  ) {}

  /** Of the expression that ends just before the token `next`, and starts at `first` or later. */
  of(first: number, next: number): Shape | undefined {
    const { draft } = this;
    const { tokens, context } = draft;
    const last = next - 1;
    if (last < first) return undefined;
    const { kind } = tokens[last];
    if (kind === Token.Identifier) {
      const name = draft.textAt(last);
      return tokens[last - 1]?.kind === Token.Dot ? fieldShape(this.of(first, last - 1), name) : this.named(name);
    }
    const opener = matchingOpener(draft, last);
    if (kind === Token.RightParen && tokens[opener - 1]?.kind === Token.Greater && draft.textAt(opener - 4) === "!cast")
      return shapeOfTypeText(context, draft.textAt(opener - 2));
    if (kind === Token.Greater) return shapeOfTypeText(context, draft.textAt(opener - 1));
    if (kind !== Token.RightBracket || opener < 0) return undefined;
    const isSubscript = opener > first && BEFORE_A_SUBSCRIPT.includes(tokens[opener - 1].kind);
    const inner = isSubscript
      ? this.of(first, opener)
      : this.of(opener + 1, findOutsideBrackets(tokens, opener + 1, [Token.Comma, Token.RightBracket]));
    return inner && { records: inner.records, isList: !isSubscript };
  }

  private named(name: string): Shape | undefined {
    const { context } = this.draft;
    const local = this.locals.find((each) => each.name === name);
    if (local) return local.shape();
    const def = context.defsByName.get(name);
    if (def) return { records: [def], isList: false };
    const global = [...context.globals].find(([{ text }]) => text === name);
    return global && shapeOfValue(global[1].expression.value);
  }
}

function fieldShape(subject: Shape | undefined, name: string): Shape | undefined {
  const field = subject?.records.flatMap(({ layout }) => layout.fields()).find((each) => each.name.text === name);
  return field && shapeOfType(field.type);
}

function matchingOpener({ tokens }: Draft, closer: number): number {
  const opening = {
    [Token.RightParen]: Token.LeftParen,
    [Token.RightBracket]: Token.LeftBracket,
    [Token.Greater]: Token.Less,
  };
  const { kind } = tokens[closer];
  const opener = opening[kind as keyof typeof opening];
  for (let at = closer, depth = 0; opener !== undefined && at >= 0; at--) {
    depth += Number(tokens[at].kind === kind) - Number(tokens[at].kind === opener);
    if (depth === 0) return at;
  }
  return -1;
}
