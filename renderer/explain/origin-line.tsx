import type { ReactNode } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";

/** The record's name in the header. */
export function OriginName({ record }: { record: RecordKey }): ReactNode {
  return record.name;
}

/** The header's "made by" line. */
export function OriginLine(_props: { record: RecordKey }): ReactNode {
  return null;
}
