import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function UsedBy(): ReactElement {
  return <EmptyState title="Used by" />;
}
