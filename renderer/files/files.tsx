import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Files(): ReactElement {
  return <EmptyState title="Files" />;
}
