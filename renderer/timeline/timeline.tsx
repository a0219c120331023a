import type { ReactElement } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Timeline(_props: { record: RecordKey }): ReactElement {
  return <EmptyState title="Timeline" />;
}
