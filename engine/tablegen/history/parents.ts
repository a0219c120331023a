import type { TableGenContext } from "../context.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import type { Value } from "../values/value.ts";
import { EventKind, eventsOf } from "./events.ts";

export interface ResolvedParent {
  readonly written: TemplateArguments<TableClass>;
  readonly values: readonly Value[];
}

export function parentUsesOf(_context: TableGenContext, record: TableRecord): ResolvedParent[] {
  return eventsOf(record.history).flatMap((event) => {
    if (event.kind === EventKind.Inherit)
      return [{ written: event.subject.arguments, values: event.subject.arguments.values }];
    return event.kind === EventKind.Instantiate
      ? [{ written: event.subject.arguments, values: event.subject.values }]
      : [];
  });
}
