import * as v from "valibot";
import { toBytes } from "../../../context/bytes.ts";
import { SourceFile } from "../../../context/sources.ts";
import type { TableGenContext } from "../../context.ts";
import type { Template } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import type { TableGenModel } from "../model.ts";
import { ScannedFile, type ScannedToken } from "../source/scanned-file.ts";
import {
  CLOSING,
  findOutsideBrackets,
  OPENING,
  statementAround,
  statementsOf,
  type Statement,
} from "../source/statements.ts";

/** A file's text on both sides of the cursor. It comes with the question, since typing runs ahead of the updates. */
export const typingSchema = v.object({ file: v.string(), before: v.string(), after: v.string() });
export type Typing = v.InferOutput<typeof typingSchema>;

/** A use of a class or multiclass whose `>` has not come yet. */
export interface Call {
  readonly template: Template;
  readonly parameter: number;
  /** The index of its `<`. */
  readonly opener: number;
}

/** Text that is being typed, as far as the start of the word at the cursor. It seldom parses. */
export class Draft {
  readonly context: TableGenContext;
  /** What there is of the word. */
  readonly typed: string;
  readonly scanned: ScannedFile;
  /** Without comments. */
  readonly tokens: readonly ScannedToken[];
  readonly statements: readonly Statement[];
  /** The innermost one that has not ended. */
  readonly statement: Statement | undefined;
  /** False in a string, a comment or a `$name`. */
  readonly isInCode: boolean;

  constructor(
    readonly model: TableGenModel,
    { before }: Pick<Typing, "before">,
  ) {
    this.context = model.context;
    let start = before.length;
    while (/\w/.test(before.charAt(start - 1))) start--;
    if (before.charAt(start - 1) === "!") start--;
    this.typed = before.slice(start);
    const text = toBytes(before.slice(0, start));
    this.scanned = scanText(text);
    const last = this.scanned.tokens.at(-1);
    const isAtItsEnd = last?.end === text.length;
    const isInComment = isAtItsEnd && last.kind === Token.Comment && text.startsWith("//", last.start);
    this.isInCode = !isInComment && !(isAtItsEnd && last.kind === Token.Invalid);
    this.tokens = dropComments(this.scanned).tokens;
    this.statements = statementsOf(this.scanned);
    this.statement = statementAround(this.statements, this.tokens.length);
  }

  /** Counted back from the word, from 1. */
  previous(distance = 1): number | undefined {
    return this.tokens.at(-distance)?.kind;
  }

  textAt(index: number): string {
    return index in this.tokens ? this.scanned.textOf(this.tokens[index]) : "";
  }

  /** The innermost bracket that is open before a token, within its statement or member, or -1. */
  openerBefore(index: number): number {
    let depth = 0;
    for (let at = index - 1; at > (this.statement?.at ?? index); at--) {
      const { kind } = this.tokens[at];
      if (kind === Token.Semicolon || at === this.statement?.headEnd) break;
      if (CLOSING.includes(kind)) depth++;
      else if (OPENING.includes(kind) && depth-- === 0) return at;
    }
    return -1;
  }

  call(): Call | undefined {
    const { tokens } = this;
    for (let opener = this.openerBefore(tokens.length); opener >= 0; opener = this.openerBefore(opener)) {
      const template = tokens[opener].kind === Token.Less ? this.templateAt(opener - 1) : undefined;
      if (!template) continue;
      let first = opener + 1;
      let parameter = 0;
      for (let comma; (comma = findOutsideBrackets(tokens, first, [Token.Comma])) < tokens.length; parameter++)
        first = comma + 1;
      if (tokens[first + 1]?.kind === Token.Equals) {
        const named = template.parameters.findIndex(({ name }) => name.text === this.textAt(first));
        parameter = named < 0 ? template.parameters.length : named;
      }
      return { template, parameter, opener };
    }
    return undefined;
  }

  /** A class and a multiclass may share a name. A statement's own name is no use of either. */
  private templateAt(index: number): Template | undefined {
    const { classes, multiclasses } = this.context;
    const { statement } = this;
    const name = this.textAt(index);
    if (index - 1 === statement?.at && (statement.kind === Token.Class || statement.kind === Token.Multiclass))
      return undefined;
    const takesMulticlasses = statement?.kind === Token.Defm || statement?.kind === Token.Multiclass;
    return (takesMulticlasses && this.openerBefore(index) < 0 && multiclasses.get(name)) || classes.get(name);
  }
}

/** At positions from 0. */
export function scanText(text: string): ScannedFile {
  return new ScannedFile([new SourceFile("", text, 0, 0)], new Map());
}

export function dropComments(scanned: ScannedFile): ScannedFile {
  const { tokens } = scanned;
  let length = 0;
  for (const token of tokens) if (token.kind !== Token.Comment) tokens[length++] = token;
  tokens.length = length;
  return scanned;
}
