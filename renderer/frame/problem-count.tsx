import { Circle, CircleCheck, CircleDashed, CircleX, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { useBackgroundLint } from "../state/use-lint.ts";
import { useDatabase } from "../state/use-session.ts";
import { CommandButton } from "../widgets/command-button.tsx";
import { plural } from "../widgets/format.ts";

/** Those of the load and of lint together. It says that there are none only once lint has found none. */
export function ProblemCount(): ReactElement {
  const load = useDatabase();
  const { counts, isCurrent, error } = useBackgroundLint();
  const linted = load.errors > 0 ? undefined : counts;
  const errors = load.errors + (linted?.errors ?? 0);
  const warnings = load.warnings + (linted ? linted.total - linted.errors : 0);
  const button = (icon: LucideIcon, text: string, severity?: string): ReactElement => (
    <CommandButton run="problems" variant="quiet" icon={icon} className={severity && `severity-${severity}`}>
      {text}
    </CommandButton>
  );
  const text = [errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")].filter(Boolean);
  if (errors > 0) return button(CircleX, text.join(", "), "error");
  if (warnings > 0) return button(TriangleAlert, text.join(", "), "warning");
  if (error !== undefined || counts?.whyNothing !== undefined) return button(Circle, "No load errors");
  if (!counts || !isCurrent) return button(CircleDashed, "Checking…");
  return button(CircleCheck, counts.leftOut > 0 ? "No errors" : "No problems");
}
