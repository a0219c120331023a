import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function DefTable(): ReactElement {
  return <EmptyState title="Defs" />;
}
