import { createContext, use, type ReactElement, type ReactNode, type SyntheticEvent } from "react";
import type { EXPRESSION_FILE } from "../../engine/tablegen/console/evaluation.ts";
import type { SourceTarget, Subject } from "../state/place.ts";
import { useNavigation } from "../state/use-place.ts";
import { classNames, placeOf } from "./format.ts";

/** True in the rows whose links Tab skips, so that a list is not a thousand Tab stops. */
export const InsideRows = createContext(false);

interface LinkProps {
  readonly onFollow: () => void;
  readonly tip?: string;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Link({ onFollow, tip, className, children }: LinkProps): ReactElement {
  const follow = (event: SyntheticEvent): void => {
    event.stopPropagation();
    onFollow();
  };
  return (
    <span
      role="link"
      tabIndex={use(InsideRows) ? undefined : 0}
      className={classNames("link", className)}
      data-tip={tip}
      onClick={follow}
      onKeyDown={(event) => event.key === "Enter" && follow(event)}
    >
      {children}
    </span>
  );
}

/** A `RecordRef`, or the name of a multiclass, defset or variable. */
export type Named = Subject & { readonly label?: string; readonly anonymous?: boolean };

/** An anonymous record goes by its label; any other shows its label after its name. */
export function displayName({ name, label, anonymous }: Named): string {
  if (label === undefined) return name;
  // Where it was written would crowd a value, so that is left to the tooltip.
  return anonymous ? label.replace(/ at [^<>]+:\d+$/, "") : `${name} ${label}`;
}

/** As `displayName`, with the number of an anonymous def second. */
export function RecordName({ of }: { of: Named }): ReactNode {
  const number = of.anonymous && of.label !== undefined && /^anonymous_(\d+)$/.exec(of.name)?.[1];
  return (
    <>
      {displayName(of)}
      {number && <span className="muted"> #{number}</span>}
    </>
  );
}

interface RecordLinkProps {
  readonly to: Named;
  /** Opens the record with this field selected. */
  readonly field?: string;
  readonly children?: ReactNode;
}

export function RecordLink({ to, field, children }: RecordLinkProps): ReactElement {
  const { select } = useNavigation();
  return (
    <Link
      className="mono"
      tip={to.anonymous && to.label !== undefined ? `${to.name}: ${to.label}` : undefined}
      onFollow={() => select(to, field === undefined ? {} : { field })}
    >
      {children ?? <RecordName of={to} />}
    </Link>
  );
}

interface SourceLinkProps {
  readonly location: SourceTarget | undefined;
  /** Instead of `File.td:12`. */
  readonly children?: ReactNode;
}

/** Whether a place is in what was typed into the console, which the source pane cannot show. */
export function isInExpression(location: SourceTarget | undefined): boolean {
  return location?.file === ("<expression>" satisfies typeof EXPRESSION_FILE);
}

export function SourceLink({ location, children }: SourceLinkProps): ReactNode {
  const { showSource } = useNavigation();
  if (!location || isInExpression(location)) return children;
  return (
    <Link className="source-link" tip={`${location.file}:${location.line}`} onFollow={() => showSource(location)}>
      {children ?? placeOf(location)}
    </Link>
  );
}
