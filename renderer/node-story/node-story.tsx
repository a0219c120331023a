import type { ReactElement } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { EmptyState } from "../widgets/empty-state.tsx";

export function NodeStory(_props: { record: RecordKey; field: string | undefined }): ReactElement {
  return <EmptyState title="Story" />;
}
