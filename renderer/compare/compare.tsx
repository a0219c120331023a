import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Compare(): ReactElement {
  return <EmptyState title="Compare" />;
}
