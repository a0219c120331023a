import { browseQuestions } from "./browse/questions.ts";
import { compareQuestions } from "./compare/questions.ts";
import { poolQuestions } from "./pools/questions.ts";
import { joinQuestions } from "./question.ts";
import { referenceQuestions } from "./references/questions.ts";
import { tableQuestions } from "./table/questions.ts";

/** The questions that need only a `RecordModel`, and so hold for every language. */
export const questions = joinQuestions(
  browseQuestions,
  compareQuestions,
  poolQuestions,
  referenceQuestions,
  tableQuestions,
);
