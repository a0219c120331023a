import type { Work } from "../../../inspect/database.ts";
import type { Extras, RecordModel } from "../../../inspect/model.ts";
import type { MetadataContext } from "../../context.ts";
import type { NodeClass } from "../classes.ts";
import type { AnyRecord } from "../model.ts";
import type { ModuleRecord, ModuleRecords } from "./records.ts";

const CLASS = /(?<![^\s(-])is:"?(\w+)/g;
const FIRST_STEP = /(?<![^\s(-])(?:has:\.?(\w+)|\.?(\w+)(?=[.*{:]|\s*(?:[=<>]|!=)))/g;
/** A node can hold `ptr @f` and `i32 poison` too. */
const NAME_OR_VALUE = /(?<![^\s(:="-])(?<!ptr )(?:@|![a-z]+\.)|(?<![^\s(-])value\s*!?[:=]\s*(?:poison|undef|%)/;

/** A query that meant nodes keeps its result, because only what no node can have brings the module's records in. */
export class ModuleExtras implements Extras<AnyRecord> {
  constructor(
    private readonly context: MetadataContext,
    private readonly records: ModuleRecords,
    private readonly modelWith: (records: readonly ModuleRecord[]) => RecordModel<AnyRecord>,
  ) {}

  get classes(): readonly NodeClass[] {
    return [...this.records.classes.values()];
  }

  get named(): readonly ModuleRecord[] {
    return this.records.named;
  }

  areNamedIn(query: string): boolean {
    const isOfNodes = (field: string): boolean =>
      field === "operands" || this.context.kinds.all.some((kind) => kind.indexOf(field) >= 0);
    return (
      NAME_OR_VALUE.test(query) ||
      [...query.matchAll(CLASS)].some(([, name]) => this.records.classes.has(name)) ||
      [...query.matchAll(FIRST_STEP)].some(
        ([, had, field = had]) => !isOfNodes(field) && field !== "is" && this.mayHaveField(field),
      )
    );
  }

  mayHaveField(name: string): boolean {
    return this.classes.some((record) => this.records.fieldsOf(record).some((field) => field.name === name));
  }

  has(record: object): boolean {
    return "start" in record || this.classes.includes(record as NodeClass);
  }

  *widen(): Work<RecordModel<AnyRecord>> {
    return this.modelWith(yield* this.records.all());
  }
}
