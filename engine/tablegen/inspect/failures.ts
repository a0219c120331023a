import { toBytes } from "../../context/bytes.ts";
import type { Diagnostic } from "../../context/diagnostics.ts";
import { placeOfError } from "../../inspect/browse/not-made.ts";
import type { Absence, LoadFailures } from "../../inspect/model.ts";
import type { TableGenContext } from "../context.ts";
import type { TableRecord } from "../records/record.ts";
import type { FailedStatement } from "../recovery/failures.ts";

export class TableGenFailures implements LoadFailures<TableRecord> {
  readonly statements: readonly FailedStatement[];
  readonly records: readonly TableRecord[];

  constructor(private readonly context: TableGenContext) {
    const { statements, records, unresolved } = context.failures;
    this.statements = statements.filter(({ definesNames }) => definesNames);
    this.records = [...records.keys(), ...unresolved.keys()];
  }

  causeIn(record: TableRecord): Diagnostic | undefined {
    return this.context.stopIn(record);
  }

  absenceOf(kind: "def" | "class", name: string): Absence | undefined {
    const { failures, sources, classes, defsByName } = this.context;
    const bytes = toBytes(name);
    const isClass = kind === "class";
    const record = isClass ? classes.get(bytes) : defsByName.get(bytes);
    const causeOfName = isClass ? failures.causeOfMissingTemplate(bytes) : failures.causeOfMissing(bytes);
    const cause = record ? this.causeIn(record) : causeOfName;
    const isCertain = record !== undefined || failures.isSurelyLost(bytes, isClass);
    return cause && { cause, isCertain, place: placeOfError(sources, cause) };
  }
}
