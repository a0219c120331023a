import { FlaskConical } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode } from "react";
import type { TrialFile } from "../../electron/contract.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useEditCount } from "../state/use-edit-count.ts";
import { useNavigation } from "../state/use-place.ts";
import { useBridge, useDatabase } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, placeOf, plural } from "../widgets/format.ts";
import { Icon } from "../widgets/icon.tsx";
import { Link } from "../widgets/links.tsx";
import { SeverityIcon } from "../widgets/severity-icon.tsx";
import { textOf } from "../widgets/value.tsx";
import { useTrial } from "./trial-store.ts";
import "./trial.css";

/** Says that the values are not the files'. It has the errors too, since a banner that came and went would move the panes. */
export function TrialBanner(): ReactElement {
  const isOn = useTrial((trial) => trial.isOn);
  const changed = useTrial(({ files }) => files).filter(({ isChanged }) => isChanged);
  return (
    <>
      <section className="banner trial-banner" aria-label="Trial">
        <strong className="trial-badge">
          <Icon of={FlaskConical} />
          Trial
        </strong>
        <span className="clip">
          {!isOn && "The values are still the trial's, until the files have been read again."}
          {isOn && changed.length === 0 && "Type in the source to see what would change. No file is written."}
          {changed.length > 0 && <ChangedFiles files={changed} />}
        </span>
        {changed.length > 0 && <ChangeCount />}
        <span className="clip spacer trial-error">{isOn && <FirstError />}</span>
        <CommandButton run="copyPatch" disabled={changed.length === 0}>
          Copy the patch
        </CommandButton>
        <CommandButton run="discardTrial" disabled={!isOn}>
          {changed.length === 0 ? "End the trial" : "Discard…"}
        </CommandButton>
      </section>
      {changed.map((file) => file.isOutdated && <Outdated key={file.id} file={file} />)}
    </>
  );
}

function ChangedFiles({ files }: { files: readonly TrialFile[] }): ReactElement {
  const { showSource } = useNavigation();
  const drafts = useTrial((trial) => trial.drafts);
  return (
    <>
      The values are those of unsaved edits to{" "}
      {files.map(({ id, path }, index) => (
        <Fragment key={id}>
          {index > 0 && ", "}
          <Link onFollow={() => showSource({ file: path, line: drafts.get(id)?.firstChangedLine ?? 1 })}>
            {baseName(path)}
          </Link>
        </Fragment>
      ))}
    </>
  );
}

function ChangeCount(): ReactNode {
  const { go } = useNavigation();
  const { isTrial } = useDatabase();
  const count = useEditCount();
  if (!isTrial || count === undefined) return null;
  return (
    <Button variant="quiet" className="trial-count" onClick={() => go({ listTab: "changes" })}>
      {count === 0 ? "No changes" : plural(count, "change")}
    </Button>
  );
}

function FirstError(): ReactNode {
  const { showSource } = useNavigation();
  const { errors } = useDatabase();
  const first = useAnswer("problems", errors > 0 ? { start: 0, end: 1 } : undefined).answer?.rows[0];
  if (!first) return null;
  const { location, text } = first;
  return (
    <>
      {errors > 1 ? `${plural(errors, "error")}, the first` : "Error"}
      {location && (
        <>
          {" at "}
          <Link onFollow={() => showSource(location)}>{placeOf(location)}</Link>
        </>
      )}
      : {textOf(text)}
    </>
  );
}

function Outdated({ file: { id, path } }: { file: TrialFile }): ReactElement {
  const bridge = useBridge();
  return (
    <div className="banner banner-warning" role="alert">
      <SeverityIcon severity="warning" />
      <span className="clip spacer">
        {baseName(path)} has changed on disk. The trial and its patch still start from the earlier text.
      </span>
      <Button onClick={() => void bridge.call("carryTrialOver", { id })}>Carry my edits over</Button>
      <Button onClick={() => void bridge.call("discardTrialFile", { id })}>Discard my edits to it</Button>
    </div>
  );
}
