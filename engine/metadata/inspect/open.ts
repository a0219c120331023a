import type { Evaluator } from "../../inspect/language.ts";
import { loadMetadata, printModule } from "../index.ts";
import { MetadataModel, metadataModel } from "./model.ts";

export const evaluator: Evaluator = {
  evaluate(path, options) {
    const context = loadMetadata(path, options);
    return { context, model: new MetadataModel(context) };
  },
  print: (database, write) => printModule(metadataModel(database).context, write),
};
