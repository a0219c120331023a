import { QueryError } from "../inspect/query/syntax.ts";
import { InputError, UsageError } from "../command.ts";

/** Shows where in `text` a `QueryError` is. */
export function pointingAt<Result>(text: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw error instanceof QueryError ? pointedAt(text, error) : error;
  }
}

export function pointedAt(text: string, error: QueryError): Error {
  const { start, end } = error.range;
  const marker = "^".padEnd(end - start, "~");
  const message = `${error.message}\n  ${text.replace(/\s/g, " ")}\n  ${" ".repeat(start)}${marker}`;
  return error.kind === "syntax" ? new UsageError(message) : new InputError(message);
}
