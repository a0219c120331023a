import "./panes.css";
import { useState, type ReactElement, type ReactNode } from "react";
import { Group, Separator, type GroupProps } from "react-resizable-panels";
import * as v from "valibot";
import { preference, usePreference } from "../state/use-settings.ts";
import { ErrorBoundary } from "../widgets/error-boundary.tsx";
import { classNames } from "../widgets/format.ts";

export const LAYOUT = preference(
  "layout",
  v.object({
    /** For each split, the shares of its panels. */
    sizes: v.record(v.string(), v.record(v.string(), v.number())),
    hidden: v.array(v.picklist(["side", "source"])),
  }),
  { sizes: {}, hidden: [] },
);

/** Narrow enough to leave the scroll bars and twisties beside a divider their clicks. */
export const GRIP = { fine: 6, coarse: 20 };

interface SplitProps {
  /** Names the stored sizes. */
  readonly name: string;
  readonly orientation?: GroupProps["orientation"];
  readonly children: ReactNode;
}

/** Resizable panels, whose sizes come back on restart. */
export function Split({ name, orientation, children }: SplitProps): ReactElement {
  const [layout, setLayout] = usePreference(LAYOUT);
  const [atStart] = useState(layout.sizes[name]);
  return (
    <Group
      orientation={orientation}
      resizeTargetMinimumSize={GRIP}
      defaultLayout={atStart}
      onLayoutChanged={(sizes, { isUserInteraction }) => {
        if (isUserInteraction) setLayout({ ...layout, sizes: { ...layout.sizes, [name]: sizes } });
      }}
    >
      {children}
    </Group>
  );
}

export function Divider({ label }: { label: string }): ReactElement {
  return <Separator className="divider" aria-label={label} />;
}

interface RegionProps {
  readonly name: string;
  readonly className?: string;
  readonly children: ReactNode;
}

/** A region that F6 stops at, and that can be maximized. */
export function Pane({ name, className, children }: RegionProps): ReactElement {
  return (
    <section className={classNames("panel pane", className)} aria-label={name} tabIndex={-1}>
      <ErrorBoundary>{children}</ErrorBoundary>
    </section>
  );
}
