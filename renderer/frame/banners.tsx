import { useState, type ReactElement, type ReactNode } from "react";
import { useAmendSetup } from "../setup/use-amend-setup.ts";
import { useOtherRoots } from "../setup/use-other-roots.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useBridge, useDatabase, useSession } from "../state/use-session.ts";
import { TrialBanner } from "../trial/trial-banner.tsx";
import { useIsTrialShown } from "../trial/trial-store.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, placeOf, plural, sentence } from "../widgets/format.ts";
import { SeverityIcon, type Severity } from "../widgets/severity-icon.tsx";
import { textOf } from "../widgets/value.tsx";

/** Such a dump is no fault of the log's. */
const UNREAD_DUMPS = ["partial-dump", "machine-ir"];

/** What the user must know about the database on show, above the panes. */
export function Banners(): ReactElement {
  const isTrial = useIsTrialShown();
  return (
    <>
      {isTrial && <TrialBanner />}
      <LoadBanner isTrial={isTrial} />
    </>
  );
}

function LoadBanner({ isTrial }: { isTrial: boolean }): ReactNode {
  const bridge = useBridge();
  const database = useDatabase();
  const failure = useSession((session) => session.failure);
  if (failure) {
    return (
      <Banner severity="error" text={`${baseName(failure.path)}: ${failure.message}`}>
        <CommandButton run="reload">Reload</CommandButton>
        <Button onClick={() => void bridge.call("dismiss")}>Dismiss</Button>
      </Banner>
    );
  }
  if (isTrial) return null;
  if (database.errors > 0) return <Errors />;
  return <OtherRoots key={database.setup.opened} />;
}

function Errors(): ReactElement {
  const { go } = useNavigation();
  const { errors, defs, hasEditBaseline, baseline, dump } = useDatabase();
  const first = useAnswer("problems", { start: 0, end: 1 }).answer?.rows[0];
  if (dump && first?.code && UNREAD_DUMPS.includes(first.code))
    return <Banner severity="note" text={`${sentence(textOf(first.text))}.`} />;
  const place = first?.location ? ` at ${placeOf(first.location)}` : "";
  const cause = first?.severity === "error" ? `${errors > 1 ? ", the first" : ""}${place}: ${textOf(first.text)}` : ".";
  const rest = defs > 0 ? " What it defined is here to browse." : "";
  const count = plural(errors, "error");
  return (
    <Banner
      severity="error"
      text={hasEditBaseline && !baseline?.errors ? `The edit left ${count}${cause}` : `The load had ${count}.${rest}`}
    >
      <CommandButton run="problems">Show problems</CommandButton>
      {hasEditBaseline && <Button onClick={() => go({ listTab: "changes" })}>Show changes</Button>}
    </Banner>
  );
}

function OtherRoots(): ReactNode {
  const database = useDatabase();
  const amend = useAmendSetup(database);
  const { setup, overrides } = database;
  const roots = useOtherRoots(database);
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed || roots.length === 0 || overrides.root !== undefined) return null;
  const isAlone = setup.opened === setup.root;
  const how = isAlone
    ? `alone; ${plural(roots.length, "root includes", "roots include")} it`
    : `through ${baseName(setup.root)}; ${plural(roots.length, "other root includes", "other roots include")} it`;
  return (
    <Banner severity="note" text={`${baseName(setup.opened)} was loaded ${how}.`}>
      {isAlone && (
        <Button data-tip={roots[0]} onClick={() => amend({ root: roots[0] })}>
          Load through {baseName(roots[0])}
        </Button>
      )}
      {(!isAlone || roots.length > 1) && <CommandButton run="setup">Choose another</CommandButton>}
      <Button onClick={() => setDismissed(true)}>Dismiss</Button>
    </Banner>
  );
}

function Banner(props: { severity: Severity; text: string; children?: ReactNode }): ReactElement {
  return (
    <div className={`banner banner-${props.severity}`} role="alert">
      <SeverityIcon severity={props.severity} />
      <span className="clip spacer">{props.text}</span>
      {props.children}
    </div>
  );
}
