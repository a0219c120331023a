import type { ByteString } from "../../../context/bytes.ts";
import type { SourceFile, Sources, Span } from "../../../context/sources.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";

const NO_SPACE_BEFORE = new Set([",", ";", ")", "]", "<", ">", "."]);
const NO_SPACE_AFTER = new Set(["(", "[", "<", "."]);

/** The tokens that the parser saw in a span: without comments, directives and what they switch off, with includes. */
export function tokensIn(sources: Sources, span: Span): ByteString[] {
  const tokens: ByteString[] = [];
  const read = (file: SourceFile, start: number, end: number): void => {
    const scanner = new Scanner(file.text.slice(start - file.base, end - file.base));
    scanner.atLineStart = start === file.base;
    const skipped = file.skipped.filter((each) => each.start >= start).reverse();
    for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
      const text = scanner.text.slice(scanner.start, scanner.end);
      if (start + scanner.start >= (skipped.at(-1)?.start ?? Infinity)) {
        scanner.end = (skipped.pop() as Span).end - start;
        scanner.atLineStart = true;
      } else if (token === Token.Directive) {
        if (text !== "#else" && text !== "#endif") scanner.next();
      } else if (token === Token.String && tokens.at(-1) === "include") {
        const included = sources.files.find(({ includedAt }) => includedAt === start + scanner.start);
        tokens.pop();
        if (included) read(included, included.base, included.base + included.text.length);
      } else if (token !== Token.Comment) tokens.push(text);
    }
  };
  const first = sources.fileAt(span.start);
  const last = sources.fileAt(span.end);
  // A statement may begin in one file and end in the one that includes it.
  let [file, start] = [first, span.start];
  for (; file !== last && file !== sources.files[0]; file = sources.fileAt(start)) {
    read(file, start, file.base + file.text.length);
    const includer = sources.fileAt(file.includedAt);
    start = includer.base + includer.text.indexOf('"', file.includedAt - includer.base + 1) + 1;
  }
  read(file, start, file === last ? span.end : file.base + file.text.length);
  return tokens;
}

/** The spaces depend on the tokens alone, and are left out only beside punctuation. */
export function joinTokens(tokens: readonly ByteString[]): ByteString {
  return tokens
    .map((token, at) =>
      at === 0 || NO_SPACE_BEFORE.has(token) || NO_SPACE_AFTER.has(tokens[at - 1]) ? token : ` ${token}`,
    )
    .join("");
}
