import type { ReactElement, ReactNode } from "react";

interface PaneHeaderProps {
  readonly title: ReactNode;
  /** Buttons, at the right. */
  readonly children?: ReactNode;
}

/** The top of a pane that has no tabs. */
export function PaneHeader({ title, children }: PaneHeaderProps): ReactElement {
  return (
    <div className="pane-header">
      <h2 className="pane-title clip">{title}</h2>
      <span className="spacer" />
      {children}
    </div>
  );
}
