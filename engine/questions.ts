import { joinQuestions, type Joined } from "./inspect/question.ts";
import { questions as recordQuestions } from "./inspect/questions.ts";
import { sourceQuestions } from "./inspect/source/questions.ts";
import { LANGUAGES, type AnyLanguage } from "./languages.ts";

/** Everything that can be asked of a database. The IPC contract and the window's hooks take their types from it. */
export type Questions = typeof recordQuestions &
  ReturnType<typeof sourceQuestions> &
  Joined<Awaited<ReturnType<AnyLanguage["questions"]>>>;
export type QuestionName = keyof Questions;

export async function loadQuestions(): Promise<Questions> {
  const [own, sourceModels] = await Promise.all([
    Promise.all(LANGUAGES.map((language) => language.questions())),
    Promise.all(LANGUAGES.map((language) => language.sourceModel())),
  ]);
  const aboutSource = sourceQuestions(({ language }) => sourceModels[LANGUAGES.indexOf(language)]);
  return joinQuestions(recordQuestions, aboutSource, ...own) as Questions;
}
