import { projectQuery } from "../inspect/project/query.ts";
import type { ProjectQuestion } from "../inspect/project/question.ts";
import { projectHeirs, projectUsers } from "../inspect/project/relatives.ts";
import { QuestionError } from "../inspect/question.ts";
import { LANGUAGES } from "../languages.ts";

export async function findProjectQuestion(name: string): Promise<ProjectQuestion<unknown>> {
  const isNamed = (question: ProjectQuestion): boolean => question.name === name;
  let question: ProjectQuestion | undefined = [projectQuery, projectUsers, projectHeirs].find(isNamed);
  for (const language of LANGUAGES) question ??= (await language.projectQuestions?.())?.find(isNamed);
  if (!question) throw new QuestionError(`There is no question '${name}' for a folder.`);
  return question as ProjectQuestion<unknown>;
}
