import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Changes(): ReactElement {
  return <EmptyState title="Changes" />;
}
