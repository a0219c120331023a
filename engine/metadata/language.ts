import type { OwnCommands } from "../command.ts";
import { NO_CAPABILITIES, type Language } from "../inspect/language.ts";
import { isBitcode } from "./bitcode.ts";
import { BANNER, MACHINE_CODE, MIR_LINE, MODULE_ID } from "./landmarks.ts";

/** No TableGen file can start in one of these ways. */
const START_OF_IR = /^\s*(?:[;@%!$]|(?:source_filename|target|define|declare|attributes|module)\s)/;
/** Logs and `.mir` files may start with anything. */
const LINES_OF_IR = [BANNER, MODULE_ID, MIR_LINE, MACHINE_CODE];

export const metadata = {
  name: "metadata",
  words: { language: "LLVM IR", def: "node", class: "kind", classes: "kinds" },
  can: { ...NO_CAPABILITIES, uniquing: true },
  extensions: [".ll", ".bc", ".mir"],
  recognizes: (text) => START_OF_IR.test(text) || isBitcode(text) || LINES_OF_IR.some((line) => line.test(text)),
  isRecursive: false,

  evaluator: async () => (await import("./inspect/open.ts")).evaluator,
  explainer: async () => (await import("./inspect/explain.ts")).explainOperand,
  sourceModel: async () => (await import("./inspect/source-model.ts")).sourceModel,
  questions: async () => (await import("./inspect/questions.ts")).metadataQuestions,
  lintRules: async () => (await import("./inspect/lint/rules.ts")).RULES,
  views: async () => (await import("./inspect/views/views.ts")).views,
  commands: [
    { name: "passes", load: () => import("./commands/passes.ts") },
    { name: "why-not-merged", load: () => import("./commands/why-not-merged.ts") },
  ],
} satisfies Language & OwnCommands;
