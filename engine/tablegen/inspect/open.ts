import type { Database } from "../../inspect/database.ts";
import type { Evaluator } from "../../inspect/language.ts";
import { QuestionError } from "../../inspect/question.ts";
import { loadTableGen, printJson, printRecords, updateTableGen, type TableGenContext } from "../index.ts";
import { TableGenModel } from "./model.ts";

export const evaluator: Evaluator = {
  evaluate(path, options) {
    const context = loadTableGen(path, options);
    return { context, model: new TableGenModel(context) };
  },
  update(database, path, options) {
    const { context } = tableGenOf(database);
    const report = updateTableGen(context, path, options);
    return report && { model: new TableGenModel(context), report };
  },
  print: (database, write) => printRecords(tableGenOf(database).context, write),
  printJson: (database, write) => printJson(tableGenOf(database).context, write),
};

/** For a question that only TableGen can answer. */
export function tableGenOf({ language, context, model }: Database): { context: TableGenContext; model: TableGenModel } {
  if (model instanceof TableGenModel) return { context: context as TableGenContext, model };
  throw new QuestionError(`this works on TableGen files, not on ${language.words.language}`);
}
