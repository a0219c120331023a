import type { Span } from "../../context/sources.ts";
import type { Expansion } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { begin } from "../records/build.ts";
import { refuseUnprintable } from "../records/define.ts";
import { fit } from "../records/edits.ts";
import { Expander } from "../records/expansion.ts";
import { Multiclass, RecordKind, TableClass, type Parameter, type Template } from "../records/record.ts";
import { failRedefined } from "../records/redefinition.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import { templateArgumentMark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import type { Value, VariableValue } from "../values/value.ts";
import { parseArguments } from "./arguments.ts";
import { parseDeclarationHead, parseRecordBody, refuseSemicolon } from "./bodies.ts";
import type { Parser } from "./parser.ts";
import { Scope } from "./scope.ts";
import { parseStatement } from "./statements.ts";
import { Token } from "./tokens.ts";
import { parseExpression } from "./values.ts";

const MULTICLASS_STATEMENTS = [
  Token.Assert,
  Token.Def,
  Token.Defm,
  Token.Defvar,
  Token.Dump,
  Token.Foreach,
  Token.If,
  Token.Let,
];

export function parseClass(parser: Parser): void {
  const { lexer, context } = parser;
  lexer.advance();
  const name = lexer.identifier("a name after 'class'");
  const declared = context.namespace.findClass(name);
  if (declared && !declared.isOnlyDeclared)
    failRedefined(context, "a class", name.text, declared.position, lexer.start);
  if (context.namespace.findAlias(name)) lexer.fail(messages.alreadyDefined("a type", name.text));
  const site = parser.siteAt(lexer.start);
  const record = context.namespace.beginClass(name, () => newClass(parser, name, site));
  record.site = site;
  context.symbols.add(lexer.start, "class", lexer.start);
  const written = nameAsWritten(parser, record.name);
  if (!declared) begin(context, record, written);
  context.enter(record);
  parser.within(new Scope(parser.scope, record), record, () => {
    parseParameters(parser, record);
    parseRecordBody(parser, record);
  });
  refuseUnprintable(context, record);
  for (const { defaultValue, position } of record.parameters)
    if (defaultValue.extent > context.limits.printedBytes) context.refuse("printedBytes", position);
  context.leave();
  context.namespace.endClass(record);
  warnOfUnusedParameters(parser, record);
}

function newClass(parser: Parser, name: Name, site: Span): TableClass {
  const { context } = parser;
  const record = new TableClass(
    RecordKind.Class,
    parser.values.spelling(name),
    site,
    context.blank,
    name.text,
    nameVariable(parser, `${name.text}:`),
  );
  record.type = parser.types.record([record]);
  return record;
}

export function parseMulticlass(parser: Parser): void {
  const { lexer, context } = parser;
  lexer.advance();
  const label = lexer.identifier("a name after 'multiclass'");
  const { text } = label;
  const earlier = context.namespace.findMulticlass(label);
  if (earlier) failRedefined(context, "a multiclass", text, earlier.position, lexer.start);
  const multiclass = new Multiclass(
    RecordKind.Multiclass,
    parser.values.string(text),
    parser.siteAt(lexer.start),
    context.blank,
    text,
    nameVariable(parser, `${text}::`),
  );
  context.namespace.addMulticlass(label, multiclass);
  context.symbols.add(lexer.start, "multiclass", lexer.start);
  const name = nameAsWritten(parser, multiclass.nameVariable);
  parser.multiclass = multiclass;
  parser.lastOuterVariable = context.namespace.variableCount - 1;
  parser.within(new Scope(parser.scope, multiclass), undefined, () => {
    parseParameters(parser, multiclass);
    const hasParents = lexer.accept(Token.Colon);
    if (hasParents) parseMulticlassParents(parser, multiclass, name);
    if (!hasParents || !lexer.accept(Token.Semicolon)) parseMulticlassBody(parser);
  });
  parser.multiclass = undefined;
  multiclass.surroundings = parser.keepSpan({
    start: multiclass.position,
    end: lexer.previousEnd,
    lets: [...parser.lets],
  });
  warnOfUnusedParameters(parser, multiclass);
}

function parseMulticlassParents(parser: Parser, multiclass: Multiclass, name: Expression): void {
  const expander = new Expander(parser.context, false, multiclass.entries);
  do {
    // The reference does not cast these arguments.
    const parent = parser.within(parser.scope, multiclass, () => parseMulticlassUse(parser, false));
    multiclass.parents.push(parent);
    const frame: Expansion = { kind: "expansion", outer: undefined, arguments: parent, name, user: multiclass };
    multiclass.makers.push(frame);
    expander.expandMulticlass(frame);
  } while (parser.lexer.accept(Token.Comma));
}

function parseMulticlassBody(parser: Parser): void {
  const { lexer } = parser;
  lexer.expect(Token.LeftBrace, "to begin the body of the multiclass");
  if (lexer.is(Token.RightBrace)) lexer.fail(messages.emptyMulticlass());
  while (!lexer.accept(Token.RightBrace)) {
    if (!MULTICLASS_STATEMENTS.includes(lexer.token))
      lexer.failExpected("'assert', 'def', 'defm', 'defvar', 'dump', 'foreach', 'if' or 'let' in a multiclass");
    parseStatement(parser);
  }
  refuseSemicolon(parser);
}

export function parseMulticlassUse(parser: Parser, casts: boolean): TemplateArguments<Multiclass> {
  const { lexer, context } = parser;
  const { start } = lexer;
  const name = lexer.identifier("the name of a multiclass");
  const { text } = name;
  const multiclass = context.namespace.useMulticlass(name);
  if (multiclass === undefined) {
    const namesake = context.classes.get(text);
    const notes = namesake
      ? [{ text: "a class has this name; it is used with 'def', or after a multiclass", position: namesake.position }]
      : [];
    return lexer.fail(messages.undefinedName("multiclass", text, context.multiclasses.keys()), start, notes);
  }
  context.symbols.add(start, "multiclass", multiclass.position);
  lexer.advance();
  return parseArguments(parser, multiclass, start, casts);
}

/** Reads past the current token, which stands for `value`. */
function nameAsWritten(parser: Parser, value: Value): Expression {
  const opening = parser.open();
  parser.lexer.advance();
  return parser.close(opening, value);
}

function nameVariable({ context, values, types }: Parser, prefix: string): VariableValue {
  const mark = templateArgumentMark(context.classes.size + context.multiclasses.size);
  return values.variable(context.names.get(`${prefix}NAME`, mark), types.string) as VariableValue;
}

function parseParameters(parser: Parser, template: Template): void {
  const { lexer } = parser;
  if (!lexer.accept(Token.Less)) return;
  do parseParameter(parser, template);
  while (lexer.accept(Token.Comma));
  lexer.expect(Token.Greater, "or ',' in the list of template arguments");
}

function parseParameter(parser: Parser, template: Template): void {
  const { lexer, context, values } = parser;
  const { start } = lexer;
  if (template.parameters.length > context.limits.members) context.refuse("members", start);
  const { type, name } = parseDeclarationHead(parser);
  const position = lexer.start;
  lexer.advance();
  const { text: qualifiedName, mark } = template.nameVariable.data;
  const variable = values.variable(
    context.names.get(qualifiedName.slice(0, -"NAME".length) + name.text, mark),
    type,
  ) as VariableValue;
  const parameter = parser.keepPoint<Parameter>({
    name,
    variable,
    position,
    defaultValue: fit(context, values.unset, type) as Value,
    defaultExpression: undefined,
    isUsed: false,
  });
  if (lexer.accept(Token.Equals)) {
    const expression = (parameter.defaultExpression = parseExpression(parser, type));
    parameter.defaultValue =
      fit(context, expression.value, type) ??
      lexer.fail(messages.argumentMismatch(variable.data.text, type, expression.value), expression.start);
  }
  if (template.parameters.some((other) => other.name === name))
    lexer.fail(messages.alreadyDefined("a template argument", name.text), start);
  // Only now, so that a default cannot use its own argument.
  template.addParameter(parameter);
  name.isLocal = true;
  context.symbols.add(position, "argument", position);
}

function warnOfUnusedParameters({ context }: Parser, { parameters }: Template): void {
  for (const parameter of parameters) {
    if (parameter.isUsed) continue;
    const warn = (): void =>
      void context.diagnostics.report(
        "warning",
        messages.unusedArgument(parameter.variable.data.text),
        parameter.position,
      );
    warn();
    context.tracker?.warned(warn);
  }
}
