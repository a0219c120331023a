import type { ReactElement } from "react";
import type { SourceTarget } from "../state/place.ts";
import { EmptyState } from "../widgets/empty-state.tsx";

export function Source(_props: { location: SourceTarget }): ReactElement {
  return <EmptyState title="Source" />;
}
