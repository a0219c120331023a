import type { OwnCommands } from "../command.ts";
import { NO_CAPABILITIES, type Language } from "../inspect/language.ts";

export const tableGen = {
  name: "tablegen",
  words: { language: "TableGen", def: "def", class: "class", classes: "classes" },
  can: {
    ...NO_CAPABILITIES,
    setup: true,
    namedDefs: true,
    inheritance: true,
    histories: true,
    updates: true,
    expressions: true,
    editing: true,
    encodings: true,
    meaning: true,
  },
  extensions: [".td"],
  isRecursive: true,

  evaluator: async () => (await import("./inspect/open.ts")).evaluator,
  explainer: async () => (await import("./inspect/report/explain.ts")).explainOperand,
  sourceModel: async () => (await import("./inspect/source/model.ts")).sourceModel,
  questions: async () => (await import("./inspect/questions.ts")).questions,
  projectQuestions: async () => [(await import("./inspect/project-lets.ts")).projectLets],
  verifier: async () => (await import("./inspect/verify.ts")).verify,
  causeModel: async () => (await import("./inspect/why/cause-model.ts")).causeModel,
  calculator: async () => (await import("./inspect/console/calculate.ts")).calculate,
  lintRules: async () => (await import("./inspect/meaning/lint/rules.ts")).RULES,
  views: async () => (await import("./inspect/meaning/views.ts")).views,
  commands: [
    { name: "eval", load: () => import("./commands/eval.ts") },
    { name: "lets", load: () => import("./commands/lets.ts") },
    { name: "find", load: () => import("./commands/find.ts") },
    { name: "members", load: () => import("./commands/members.ts") },
    { name: "sched", load: () => import("./commands/sched.ts") },
    { name: "decode", load: () => import("./commands/decode.ts") },
    { name: "opcodes", load: () => import("./commands/opcodes.ts") },
  ],
} satisfies Language & OwnCommands;
