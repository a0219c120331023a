import { NO_CAPABILITIES, type Language } from "../inspect/language.ts";
import { isBitcode } from "./bitcode.ts";

/** No TableGen file can start in one of these ways. */
const START_OF_IR = /^\s*(?:[;@%!$]|(?:source_filename|target|define|declare|attributes|module)\s)/;

export const metadata = {
  name: "metadata",
  words: { language: "LLVM IR", def: "node", class: "kind", classes: "kinds" },
  can: { ...NO_CAPABILITIES, uniquing: true },
  recordNumbers: /("[^"]*")|(?<=!)\d+/g,
  extensions: [".ll", ".bc"],
  recognizes: (text) => START_OF_IR.test(text) || isBitcode(text),
  isRecursive: false,

  evaluator: async () => (await import("./inspect/open.ts")).evaluator,
  explainer: async () => (await import("./inspect/explain.ts")).explainOperand,
  sourceModel: async () => (await import("./inspect/source-model.ts")).sourceModel,
  questions: async () => (await import("./inspect/questions.ts")).metadataQuestions,
} satisfies Language;
