// The template arguments of a class or multiclass, where it is used.
import type { Database } from "../../../inspect/database.ts";
import { commentAt } from "../../../inspect/browse/comment.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import { Token } from "../../syntax/tokens.ts";
import { parameterText } from "../candidates.ts";
import { tableGenOf } from "../open.ts";
import { scannedFile } from "../source/scanned-file.ts";
import { findOutsideBrackets } from "../source/statements.ts";
import { Draft, type Typing } from "./draft.ts";

export interface Signature {
  readonly name: string;
  readonly parameters: readonly string[];
  /** Past the last if there are too many. */
  readonly active: number;
  readonly comment: string | undefined;
}

/** Of the innermost class or multiclass whose arguments are being typed. */
export function signatureAt(database: Database, typing: Typing): Signature | undefined {
  const { context, model } = tableGenOf(database);
  const call = new Draft(model, typing).call();
  if (!call) return undefined;
  const { label, parameters, position } = call.template;
  const comment = commentAt(context.sources, position);
  return { name: label, parameters: parameters.map(parameterText), active: call.parameter, comment };
}

/** The name of the template argument that each positional argument is passed as, in these lines. */
export function argumentHints(
  database: Database,
  { file: path, line, endLine }: { file: string; line: number; endLine: number },
): { location: SourceLocation; name: string }[] {
  const { classes, multiclasses } = tableGenOf(database).context;
  const scanned = scannedFile(database, path);
  const { tokens } = scanned;
  return tokens.flatMap((token, at) => {
    const { symbol } = token;
    if (symbol?.kind !== "class" && symbol?.kind !== "multiclass") return [];
    if (symbol.position === symbol.definition || tokens[at + 1]?.kind !== Token.Less) return [];
    const hints = [];
    let before = at + 1;
    const template = (symbol.kind === "class" ? classes : multiclasses).get(scanned.textOf(token));
    for (const { name } of template?.parameters ?? []) {
      const first = scanned.beside(before, 1);
      if (!first || first.kind === Token.Greater) break;
      const after = scanned.beside(scanned.indexAt(first.start), 1)?.kind;
      if (after === Token.Equals) break;
      const isNamesake = scanned.textOf(first) === name.text && (after === Token.Comma || after === Token.Greater);
      const own = scanned.file.lineAt(first.start);
      if (!isNamesake && own >= line && own <= endLine)
        hints.push({ location: locateSpan(database, first), name: name.text });
      before = findOutsideBrackets(tokens, before + 1, [Token.Comma, Token.Greater], [Token.Semicolon]);
      if (tokens[before]?.kind !== Token.Comma) break;
    }
    return hints;
  });
}
