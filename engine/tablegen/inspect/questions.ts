import { joinQuestions } from "../../inspect/question.ts";
import { causeQuestions } from "../../inspect/why/questions.ts";
import { consoleQuestions } from "./console/questions.ts";
import { editorQuestions } from "./editor/questions.ts";
import { explainQuestions } from "./explain/questions.ts";
import { expressionQuestions } from "./expression/questions.ts";
import { meaningQuestions } from "./meaning/questions.ts";
import { reportQuestions } from "./report/questions.ts";
import { statementQuestions } from "./source/questions.ts";
import { causeModel } from "./why/cause-model.ts";
import { whyNotQuestions } from "./why-not/questions.ts";

export const questions = joinQuestions(
  explainQuestions,
  expressionQuestions,
  whyNotQuestions,
  causeQuestions(causeModel),
  reportQuestions,
  statementQuestions,
  consoleQuestions,
  meaningQuestions,
  editorQuestions,
);
