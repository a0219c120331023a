import type { ReactElement } from "react";
import { Button } from "./buttons.tsx";

interface ProgressProps {
  readonly label: string;
  /** From 0 to 1, if the end is known. */
  readonly fraction?: number;
  readonly onCancel?: () => void;
}

/** Fades in after a moment, so that quick work shows nothing. */
export function Progress({ label, fraction, onCancel }: ProgressProps): ReactElement {
  return (
    <div className="progress">
      <span className="muted">{label}</span>
      <ProgressBar label={label} fraction={fraction} />
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}

export function ProgressBar({ label, fraction }: Omit<ProgressProps, "onCancel">): ReactElement {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div className="progress-bar" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? undefined : { width: `${percent}%` }} />
    </div>
  );
}
