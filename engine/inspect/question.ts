import type { GenericSchema, InferInput, InferOutput } from "valibot";
import type { Database, Work } from "./database.ts";

/** Something a user asks of a database. Arguments and answers are plain data, so they can cross IPC. */
export interface Question<Schema extends GenericSchema = GenericSchema, Answer = unknown> {
  /** Checks arguments that come from another process. */
  readonly schema: Schema;
  answer(database: Database, args: InferOutput<Schema>): Work<Answer>;
}

export type ArgumentsOf<Q> = Q extends Question<infer Schema> ? InferInput<Schema> : never;
export type AnswerOf<Q> = Q extends Question<GenericSchema, infer Answer> ? Answer : never;

export function question<Schema extends GenericSchema, Answer>(
  schema: Schema,
  answer: (database: Database, args: InferOutput<Schema>) => Answer,
): Question<Schema, Answer> {
  // eslint-disable-next-line require-yield
  return slowQuestion(schema, function* (database, args) {
    return answer(database, args);
  });
}

export function slowQuestion<Schema extends GenericSchema, Answer>(
  schema: Schema,
  answer: (database: Database, args: InferOutput<Schema>) => Work<Answer>,
): Question<Schema, Answer> {
  return { schema, answer };
}

export type QuestionTable = Readonly<Record<string, Question>>;

/** The one table that has the questions of all in a union. */
export type Joined<Tables> = (Tables extends unknown ? (table: Tables) => void : never) extends (
  table: infer All,
) => void
  ? All
  : never;

export function joinQuestions<Tables extends QuestionTable[]>(...tables: Tables): Joined<Tables[number]> {
  const all = new Map<string, Question>();
  for (const [name, each] of tables.flatMap((table) => Object.entries(table))) {
    if (all.has(name)) throw new Error(`Two questions are named '${name}'.`);
    all.set(name, each);
  }
  return Object.fromEntries(all) as Joined<Tables[number]>;
}

/** A question that has no answer through the asker's fault, such as an unknown name. Its message is for the user. */
export class QuestionError extends Error {
  /** Works out a report on why there is none, if there is more to say. */
  report?: () => string;
}
