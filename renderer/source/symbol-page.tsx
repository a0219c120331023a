import type { ReactElement } from "react";
import type { Subject } from "../state/place.ts";
import { EmptyState } from "../widgets/empty-state.tsx";

export function SymbolPage(_props: { subject: Subject }): ReactElement {
  return <EmptyState title="Page" />;
}
