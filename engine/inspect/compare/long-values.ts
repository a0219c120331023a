import { createHash } from "node:crypto";
import { memoize } from "../../context/memoize.ts";
import { plainText, valueText } from "../browse/value-text.ts";
import type { RecordModel } from "../model.ts";
import { innerValues } from "../value-parts.ts";

const MOST_EXPRESSIONS = 20_000;
const SHOWN_LENGTH = 2_000;

/**
 * A class's expression shares its parts, so it can print as gigabytes. For such a value this gives the start of its
 * text and a digest of the whole, and for any other nothing.
 */
export function abridger(model: RecordModel): (value: object) => string | undefined {
  const expressionCount = memoize((value: object): number => {
    const shape = model.shapeOf(value);
    return innerValues(shape).reduce((sum, inner) => sum + expressionCount(inner), Number(shape.kind === "expression"));
  });
  const digest = memoize((value: object): string => {
    const shape = model.shapeOf(value);
    const inner = new Set(innerValues(shape));
    // The shape with digests for the values in it.
    const text =
      inner.size === 0
        ? model.print(value).replace(/anonymous_\d+/g, "")
        : JSON.stringify(shape, (_, part: object) => (inner.has(part) ? digest(part) : part));
    return createHash("sha256").update(text).digest("hex").slice(0, 24);
  });
  return (value) =>
    expressionCount(value) > MOST_EXPRESSIONS
      ? `${plainText(valueText(model, value, SHOWN_LENGTH))} (${digest(value)})`
      : undefined;
}
