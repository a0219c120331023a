import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Severity } from "../../engine/context/diagnostics.ts";

export type { Severity };

const ICONS = { error: CircleX, warning: TriangleAlert, note: Info };

export function SeverityIcon({ severity }: { severity: Severity }): ReactElement {
  const Icon = ICONS[severity];
  return <Icon role="img" aria-label={severity} className={`severity-${severity}`} />;
}
