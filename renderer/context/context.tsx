import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Context(): ReactElement {
  return <EmptyState title="Context" />;
}
