/** A question that has no answer: a faulty query, an unknown name, a disposed database. */
export class TdscopeError extends Error {
  override readonly name = "TdscopeError";
}
