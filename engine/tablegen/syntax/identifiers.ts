import type { ByteString } from "../../context/bytes.ts";
import { LoadStopped } from "../../context/diagnostics.ts";
import { EntryKind } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { CAST } from "../operators/casts.ts";
import type { Variable } from "../records/namespace.ts";
import { RecordKind } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import { parseInstance } from "./arguments.ts";
import type { Opening, Parser } from "./parser.ts";
import type { Meaning } from "./scope.ts";
import { Token } from "./tokens.ts";
import { Mode } from "./values.ts";

export function parseIdentifier(parser: Parser, opening: Opening, mode: Mode): Value {
  const { lexer, values } = parser;
  const { name } = lexer;
  lexer.advance();
  // Before `=` it names a template argument, which the caller takes as a string.
  if (lexer.is(Token.Equals)) return values.spelling(name);
  if (lexer.is(Token.Less)) return parseInstance(parser, opening, name);
  const meaning = name.isField || name.isLocal ? parser.scope.find(name) : undefined;
  if (meaning !== undefined) return localValue(parser, opening, meaning);
  return mode === Mode.Name ? values.spelling(name) : globalValue(parser, opening, name);
}

function localValue(parser: Parser, opening: Opening, meaning: Meaning): Value {
  const { symbols } = parser.context;
  let value: Value;
  switch (meaning.kind) {
    case "local":
      return inline(parser, opening, meaning.variable);
    case "failed":
      throw new LoadStopped(meaning.cause);
    case "iterator":
      symbols.add(opening.start, "iterator", meaning.iterator.position);
      value = meaning.iterator.variable;
      break;
    case "field":
      symbols.add(opening.start, "field", meaning.field.position);
      value = parser.values.variable(meaning.field.name, meaning.field.type);
      break;
    case "parameter":
      symbols.add(opening.start, "argument", meaning.parameter.position);
      meaning.parameter.isUsed = true;
      value = meaning.parameter.variable;
      break;
    case "name":
      value = meaning.owner.nameVariable;
  }
  return parser.log(EntryKind.Plain, opening, value.id, value);
}

function inline(parser: Parser, opening: Opening, variable: Variable): Value {
  parser.context.symbols.add(opening.start, variable.kind, variable.position);
  if (variable.number <= parser.lastOuterVariable)
    parser.multiclass?.outerNames.set(variable.name, variable.expression.value);
  return parser.log(EntryKind.Inlined, opening, variable.number, variable.expression.value);
}

function globalValue(parser: Parser, opening: Opening, name: Name): Value {
  const { context, record } = parser;
  const def = context.findDefNamed(name);
  if (def !== undefined) {
    const reference = context.referenceTo(def);
    context.symbols.addUseOfDef(opening.start, reference);
    return reference;
  }
  const variable = context.namespace.findGlobal(name);
  if (variable !== undefined) return inline(parser, opening, variable);
  if (record?.kind === RecordKind.Def && parser.multiclass === undefined && record.name.data === name.text) {
    // A def may name itself. The lookup waits for the final pass, when the def has all its parents.
    context.symbols.add(opening.start, "def", record.position);
    const cast = parser.values.operation(context.forms.plain(CAST), [record.name], record.lineage.type(parser.types));
    return parser.log(EntryKind.Plain, opening, cast.id, cast);
  }
  context.failures.skipFor(context.failures.causeOfMissing(name.text));
  const namesake = name.class;
  const notes = namesake
    ? [{ text: `a class has this name; ${name.text}<> would make an instance of it`, position: namesake.position }]
    : [];
  return parser.lexer.fail(messages.undefinedName("variable", name.text, visibleNames(parser)), opening.start, notes);
}

function* visibleNames({ scope, context }: Parser): Generator<ByteString> {
  for (const name of scope.visibleNames()) yield name.text;
  for (const name of context.globals.keys()) yield name.text;
  yield* context.defsToSuggest();
}
