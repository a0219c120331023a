import { browseQuestions } from "./browse/questions.ts";
import { compareQuestions } from "./compare/questions.ts";
import { explainQuestions } from "../tablegen/inspect/explain/questions.ts";
import { metadataQuestions } from "../metadata/inspect/questions.ts";
import { poolQuestions } from "./pools/questions.ts";
import { referenceQuestions } from "./references/questions.ts";
import { reportQuestions } from "../tablegen/inspect/report/questions.ts";
import { sourceQuestions } from "./source/questions.ts";
import { tableQuestions } from "./table/questions.ts";

/** Everything that can be asked of a database. The IPC contract and the window's hooks take their types from it. */
export const questions = {
  ...browseQuestions,
  ...compareQuestions,
  ...explainQuestions,
  ...metadataQuestions,
  ...poolQuestions,
  ...referenceQuestions,
  ...reportQuestions,
  ...sourceQuestions,
  ...tableQuestions,
};

export type Questions = typeof questions;
export type QuestionName = keyof Questions;
