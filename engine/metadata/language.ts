import { NO_CAPABILITIES, type Language } from "../inspect/language.ts";
import { isBitcode } from "./bitcode.ts";
import { BANNER, MACHINE_CODE, MIR_LINE, MODULE_ID } from "./landmarks.ts";

/** No TableGen file can start in one of these ways. */
const START_OF_IR = /^\s*(?:[;@%!$]|(?:source_filename|target|define|declare|attributes|module)\s)/;
/** Logs and `.mir` files may start with anything. They go to the reader of IR, which says what they are. */
const LINES_OF_IR = [BANNER, MODULE_ID, MIR_LINE, MACHINE_CODE];

export const metadata = {
  name: "metadata",
  words: { language: "LLVM IR", def: "node", class: "kind", classes: "kinds" },
  can: { ...NO_CAPABILITIES, uniquing: true },
  extensions: [".ll", ".bc"],
  recognizes: (text) => START_OF_IR.test(text) || isBitcode(text) || LINES_OF_IR.some((line) => line.test(text)),
  isRecursive: false,

  evaluator: async () => (await import("./inspect/open.ts")).evaluator,
  explainer: async () => (await import("./inspect/explain.ts")).explainOperand,
  sourceModel: async () => (await import("./inspect/source-model.ts")).sourceModel,
  questions: async () => (await import("./inspect/questions.ts")).metadataQuestions,
} satisfies Language;
