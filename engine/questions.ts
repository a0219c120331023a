import type { Language } from "./inspect/language.ts";
import { lintQuestions } from "./inspect/lint/questions.ts";
import { joinQuestions, type Joined } from "./inspect/question.ts";
import { questions as recordQuestions } from "./inspect/questions.ts";
import { sourceQuestions } from "./inspect/source/questions.ts";
import { viewQuestions } from "./inspect/views/questions.ts";
import { LANGUAGES, type AnyLanguage } from "./languages.ts";

/** Everything that can be asked of a database. The IPC contract and the window's hooks take their types from it. */
export type Questions = typeof recordQuestions &
  ReturnType<typeof sourceQuestions> &
  ReturnType<typeof lintQuestions> &
  ReturnType<typeof viewQuestions> &
  Joined<Awaited<ReturnType<AnyLanguage["questions"]>>>;
export type QuestionName = keyof Questions;

export async function loadQuestions(): Promise<Questions> {
  const [own, sourceModels, rules, views] = await Promise.all([
    Promise.all(LANGUAGES.map((language) => language.questions())),
    Promise.all(LANGUAGES.map((language) => language.sourceModel())),
    Promise.all(LANGUAGES.map((language: Language) => language.lintRules?.() ?? [])),
    Promise.all(LANGUAGES.map((language: Language) => language.views?.())),
  ]);
  const aboutSource = sourceQuestions(({ language }) => sourceModels[LANGUAGES.indexOf(language)]);
  const aboutLint = lintQuestions(({ language }) => rules[LANGUAGES.indexOf(language)]);
  const aboutViews = viewQuestions(({ language }) => views[LANGUAGES.indexOf(language)]?.all ?? []);
  return joinQuestions(recordQuestions, aboutSource, aboutLint, aboutViews, ...own) as Questions;
}
