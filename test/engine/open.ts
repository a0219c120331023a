import { Database } from "../../engine/inspect/database.ts";
import type { EvaluateOptions, Language } from "../../engine/inspect/language.ts";
import { metadata } from "../../engine/metadata/language.ts";
import { tableGen } from "../../engine/tablegen/language.ts";

/** A load with no discovery, that need not be awaited. */
async function opener(language: Language) {
  const evaluator = await language.evaluator();
  return (path: string, options: EvaluateOptions) => {
    const { context, model } = evaluator.evaluate(path, options);
    return new Database(language, context, model);
  };
}

export const openTableGen = await opener(tableGen);
export const openMetadata = await opener(metadata);
