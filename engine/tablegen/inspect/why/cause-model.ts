import { toDisplay } from "../../../context/bytes.ts";
import type { FileReader } from "../../../context/context.ts";
import { lastAtOrBefore } from "../../../context/sources.ts";
import { Database } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import type { CauseModel, LoadInputs } from "../../../inspect/why/model.ts";
import { evaluator } from "../open.ts";
import { TableGenProvenance } from "./provenance.ts";
import { explain } from "./reasons.ts";

export const causeModel: CauseModel = {
  provenanceOf: (database) => new TableGenProvenance(database),
  explain,

  loadAgain({ files, defines, llvmVersion }, like) {
    const texts = new Map(files.map(({ path, text }) => [path, text]));
    const reader: FileReader = {
      read: (path) => (texts.has(path) ? { kind: "text", text: texts.get(path) as string } : { kind: "missing" }),
      identify: (path) => path,
    };
    const includes = includesOf(files);
    const { context, model } = evaluator.evaluate(files.at(0)?.path ?? "", {
      reader,
      defines,
      llvmVersion,
      limits: like.context.limits,
      findInclude: (name, includer) => includes.get(`${includer}\0${name}`),
    });
    const shortage = context.diagnostics.all.find(({ limit }) => limit === "memoryBytes");
    if (shortage) throw new QuestionError(`the old side does not fit beside the new one: ${shortage.text}`);
    return new Database(like.language, context, model);
  },
};

/** The path that each `include` led to, by its file and the name that it spells. */
function includesOf(files: LoadInputs["files"]): Map<string, string> {
  return new Map(
    files.slice(1).map(({ path, includedAt }) => {
      const includer = files[lastAtOrBefore(files.length, (index) => files[index].base, includedAt)];
      const quoted = /"((?:[^"\\]|\\.)*)"/y;
      quoted.lastIndex = includedAt - includer.base;
      const name = quoted.exec(includer.text)?.[1].replace(/\\(.)/g, "$1") ?? "";
      return [`${includer.path}\0${toDisplay(name)}`, path];
    }),
  );
}
