import { toDisplay } from "../../../context/bytes.ts";
import type { FileReader } from "../../../context/context.ts";
import { lastAtOrBefore } from "../../../context/sources.ts";
import { Database, type Work } from "../../../inspect/database.ts";
import type { CauseModel, LoadInputs, Variant } from "../../../inspect/why/model.ts";
import { withinMemory } from "../../../inspect/why/old-side.ts";
import { loadTableGen, updateTableGen, type TableGenContext, type TableGenOptions } from "../../index.ts";
import { TableGenModel } from "../model.ts";
import { evaluator } from "../open.ts";
import { TableGenProvenance } from "./provenance.ts";
import { explain } from "./reasons.ts";

export const causeModel: CauseModel = {
  provenanceOf: (database) => new TableGenProvenance(database),
  explain,

  loadAgain(inputs, like) {
    const { context, model } = evaluator.evaluate(rootOf(inputs), optionsFor({ inputs }, like));
    return withinMemory(new Database(like.language, context, model));
  },

  *evaluate(variant, like, earlier, turnMs) {
    const root = rootOf(variant.inputs);
    const options = { ...optionsFor(variant, like), isUpdatable: true };
    const updated = earlier && evaluator.update?.(earlier, root, options);
    if (!updated) return { database: yield* loadInTurns(root, options, like, turnMs), share: 1 };
    const { evaluated, statements } = updated.report;
    return {
      database: new Database(like.language, earlier.context, updated.model),
      share: evaluated / (statements || 1),
    };
  },
};

/** The parser cannot pause. So each turn ends the load early, and the next is an update that gets further. */
function* loadInTurns(root: string, options: TableGenOptions, like: Database, turnMs: number): Work<Database> {
  let context: TableGenContext | undefined;
  for (let done = 0; ;) {
    const start = performance.now();
    let end: number | undefined;
    let reached: number | undefined;
    const endsEarly = (unitCount: number): boolean => {
      if (unitCount <= done) return false;
      const now = performance.now();
      // Going on for as long as it took to get here keeps the repeated work to a half.
      end ??= now + Math.max(turnMs, now - start);
      if (now >= end) reached = unitCount;
      return reached !== undefined;
    };
    if (!context) context = loadTableGen(root, { ...options, endsEarly });
    else if (!updateTableGen(context, root, { ...options, endsEarly }))
      [context, reached] = [loadTableGen(root, options), undefined];
    if (reached === undefined) return new Database(like.language, context, new TableGenModel(context));
    done = reached;
    yield Math.min(1, context.defs.length / (like.model.defs.length || 1));
  }
}

function rootOf({ files }: LoadInputs): string {
  return files.at(0)?.path ?? "";
}

function optionsFor(
  { inputs, texts: changed = new Map(), formerFiles = [] }: Variant,
  like: Database,
): TableGenOptions {
  const { files, defines, llvmVersion } = inputs;
  const texts = new Map([...[...formerFiles, ...files].map(({ path, text }) => [path, text] as const), ...changed]);
  const reader: FileReader = {
    read: (path) => (texts.has(path) ? { kind: "text", text: texts.get(path) as string } : { kind: "missing" }),
    identify: (path) => path,
  };
  const includes = new Map([...includesOf(formerFiles), ...includesOf(files)]);
  const findInclude = (name: string, includer: string): string | undefined => includes.get(`${includer}\0${name}`);
  return { reader, defines, llvmVersion, limits: like.context.limits, findInclude };
}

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
