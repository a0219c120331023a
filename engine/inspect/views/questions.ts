import { findRecord, recordKeySchema } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
import { question, slowQuestion, type Question } from "../question.ts";
import { sectionsOf, titleOf } from "./sections.ts";
import type { FactSection, View } from "./view.ts";

export function viewQuestions(viewsOf: (database: Database) => readonly View[]): {
  meaningTitle: Question<typeof recordKeySchema, { title: string | undefined }>;
  meaning: Question<typeof recordKeySchema, FactSection[]>;
} {
  return {
    meaningTitle: question(recordKeySchema, (database, key) => ({
      title: titleOf(viewsOf(database), database, findRecord(database.model, key)),
    })),
    meaning: slowQuestion(recordKeySchema, (database, key) =>
      sectionsOf(viewsOf(database), database, findRecord(database.model, key)),
    ),
  };
}
