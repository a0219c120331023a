import type { ReactElement } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Explain(_props: { record: RecordKey; field: string | undefined }): ReactElement {
  return <EmptyState title="Explanation" />;
}
