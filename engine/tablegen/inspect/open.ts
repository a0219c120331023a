import { loadTableGen, type TableGenContext, type TableGenOptions } from "../index.ts";
import { Database } from "../../inspect/database.ts";
import { QuestionError } from "../../inspect/question.ts";
import { TableGenModel } from "./model.ts";

export function openTableGen(path: string, options: TableGenOptions): Database {
  const context = loadTableGen(path, options);
  return new Database("tablegen", context, new TableGenModel(context));
}

/** For a question that only TableGen can answer. */
export function tableGenOf({ language, context, model }: Database): { context: TableGenContext; model: TableGenModel } {
  if (language !== "tablegen") throw new QuestionError("this works on TableGen files, not on LLVM IR");
  return { context: context as TableGenContext, model: model as TableGenModel };
}
