import type { ReactElement } from "react";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Lets(): ReactElement {
  return <EmptyState title="Lets" />;
}
