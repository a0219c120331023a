import { stage } from "../../../../inspect/query/steps.ts";
import { recordsOf } from "../records.ts";
import { scheduleFacts } from "../schedule/facts.ts";
import type { View } from "../../../../inspect/views/view.ts";
import type { TableRecord } from "../../../records/record.ts";
import { assemblyFacts, encodingFacts, operandFacts, predicateFacts } from "./own-facts.ts";
import { producerSections } from "./producer-facts.ts";
import { producersOf } from "./producers.ts";

export const instructionView: View<TableRecord> = {
  titleFor(database, def) {
    const records = recordsOf(database);
    return records.isA(def, "Instruction") && records.value(def, "InOperandList") ? "Instruction" : undefined;
  },
  *sections(database, def) {
    const producers = yield* stage(0, 0.3, database.slowIndex(producersOf));
    return [
      { title: "Assembly", facts: assemblyFacts(database, def) },
      { title: "Operands", facts: operandFacts(database, def) },
      { title: "Encoding", facts: encodingFacts(database, def) },
      { title: "Predicates", facts: predicateFacts(database, def) },
      ...producerSections(database, def, producers),
      { title: "Schedule", facts: yield* stage(0.3, 1, scheduleFacts(database, def)) },
    ];
  },
};
