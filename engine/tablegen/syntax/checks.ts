import type { Position } from "../../context/sources.ts";
import { REPR } from "../operators/strings.ts";
import type { Check } from "../records/checks.ts";
import { RecordKind } from "../records/record.ts";
import { noBindings } from "../resolve/bindings.ts";
import { resolve } from "../resolve/resolve.ts";
import { Kind } from "../values/value.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseExpression, parseValue } from "./values.ts";

export function parseAssert(parser: Parser): Check {
  const { lexer } = parser;
  const { start } = lexer;
  lexer.advance();
  const site = parser.siteAt(lexer.start);
  const condition = parseValue(parser);
  lexer.expect(Token.Comma, "and a message after the condition");
  const message = parseValue(parser);
  lexer.expect(Token.Semicolon, "after the assert");
  noteIfLoose(parser, start);
  return { kind: "assert", site, operands: [condition, message] };
}

export function parseDump(parser: Parser): Check {
  const { lexer, context } = parser;
  const site = parser.siteAt(lexer.start);
  lexer.advance();
  const written = parseExpression(parser);
  let message = written.value;
  if (message.kind === Kind.Def)
    message = parser.apply(written, context.forms.plain(REPR), [message], parser.types.string);
  lexer.expect(Token.Semicolon, "after the dump");
  noteIfLoose(parser, site.start);
  if (parser.record === undefined) {
    // No final pass will come, so its lookups are settled now.
    context.cursor = written.start;
    message = resolve(message, noBindings().newFinalPass(context));
  }
  return { kind: "dump", site, operands: [message] };
}

function noteIfLoose(parser: Parser, start: Position): void {
  if (parser.multiclass || parser.record?.kind === RecordKind.Class) return;
  parser.context.namespace.addLooseCheck(parser.keepSpan({ start, end: parser.lexer.previousEnd }));
}
