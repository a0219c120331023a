// What the pages of defs, classes, multiclasses, defsets and defvars have in common.
import { Copy, SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Cause } from "../../../engine/inspect/browse/not-made.ts";
import type { SourceTarget } from "../../state/place.ts";
import { useCopy, useDatabase } from "../../state/use-session.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { CommandButton } from "../../widgets/command-button.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { sentence } from "../../widgets/format.ts";
import { SourceLink } from "../../widgets/links.tsx";

interface SubjectTitleProps {
  readonly keyword: string | undefined;
  readonly name: string;
  /** A type, or what an anonymous record goes by. */
  readonly label: string | undefined;
  readonly location: SourceTarget | undefined;
  /** Instead of the plain name. */
  readonly children?: ReactNode;
}

export function SubjectTitle({ keyword, name, label, location, children }: SubjectTitleProps): ReactElement {
  const copy = useCopy();
  return (
    <div className="record-title">
      {keyword !== undefined && <span className="record-kind mono">{keyword}</span>}
      <h2 className="mono clip">{children ?? name}</h2>
      {label !== undefined && <span className="mono muted clip record-label">{label}</span>}
      <IconButton icon={Copy} label="Copy the name" onClick={() => copy(name)} />
      <span className="spacer" />
      <SourceLink location={location} />
    </div>
  );
}

export function SubjectComment({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p className="record-comment" tabIndex={0}>
      {text}
    </p>
  );
}

export function SubjectNotMade({ cause }: { cause: Cause | undefined }): ReactNode {
  if (!cause) return null;
  return (
    <p className="record-not-made" role="note">
      <span className="severity-error">Not made</span>, because of the error at <SourceLink location={cause.location} />
      : {cause.text.replace(/[^.?]$/, "$&.")} <span className="muted">What is shown here is not final.</span>
    </p>
  );
}

/** For a name that an edit has taken away, or that an error kept from being made. */
export function MissingSubject({ name, error }: { name: string; error: string }): ReactElement {
  const hasErrors = useDatabase().errors > 0;
  const actions = (
    <>
      {hasErrors && <CommandButton run="problems">Show problems</CommandButton>}
      <CommandButton run="palette">Go to a record</CommandButton>
    </>
  );
  return (
    <EmptyState icon={SearchX} title={`${name} is not in this database`} actions={actions}>
      {sentence(error)}
    </EmptyState>
  );
}
