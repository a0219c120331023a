import { GitCompareArrows, TriangleAlert, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useRunCommand } from "../../state/use-command.ts";
import { useBridge, useDatabase, useSession } from "../../state/use-session.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { baseName, plural } from "../../widgets/format.ts";
import { Progress } from "../../widgets/progress.tsx";
import { BaselinePicker, BaselineWarning, useBaselineWords } from "./baseline-picker.tsx";
import { ChangeList } from "./change-list.tsx";
import { describeOtherSide } from "./other-side.ts";
import "./changes.css";

export function Changes(): ReactElement {
  const bridge = useBridge();
  const runCommand = useRunCommand();
  const database = useDatabase();
  const comparison = useSession((session) => session.comparison);
  const loading = useSession((session) => (session.loading?.purpose === "comparison" ? session.loading : undefined));
  /** A comparison is shown until the user turns from that very one to the edit. */
  const [setAside, putAside] = useState<number>();
  const baselineWords = useBaselineWords();
  const close = (): void => void bridge.call("closeComparison");

  if (loading) {
    const sofar = loading.progress ? `: ${plural(loading.progress.defs, "def")}` : "";
    return <Progress label={`Loading ${baseName(loading.path)}${sofar}`} onCancel={close} />;
  }
  const shown = comparison?.id === setAside ? undefined : comparison;
  const compare = <Button onClick={() => runCommand("compare")}>Compare with another file…</Button>;
  return (
    <div className="panel">
      <div className="toolbar changes-source">
        <span className="muted">Since</span>
        {shown || database.isTrial ? (
          <Button variant="quiet" aria-pressed={!shown} onClick={() => putAside(comparison?.id)}>
            <span className="clip">{baselineWords}</span>
          </Button>
        ) : (
          <BaselinePicker />
        )}
        {comparison && (
          <Button
            variant="quiet"
            aria-pressed={shown !== undefined}
            data-tip={comparison.setup.root}
            onClick={() => putAside(undefined)}
          >
            <span className="clip">{describeOtherSide(comparison.setup, database.setup.root)}</span>
          </Button>
        )}
        {comparison && <IconButton icon={X} label="Close the comparison" onClick={close} />}
        <span className="spacer" />
        <IconButton icon={GitCompareArrows} label="Compare with another file…" onClick={() => runCommand("compare")} />
      </div>
      {shown && shown.errors > 0 && (
        <p className="changes-warning">
          <TriangleAlert aria-hidden />
          The other file had errors, so records that its load could not make are listed as added.
        </p>
      )}
      {!shown && <BaselineWarning />}
      {shown || database.hasEditBaseline ? (
        <ChangeList key={shown?.id} against={shown ? "comparison" : "edit"} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="No changes to show" actions={compare}>
          {database.baseline
            ? "Pick another revision above."
            : "Save an edit, and the records that it changed are listed here."}{" "}
          Or compare with another checkout, or with other defines.
        </EmptyState>
      )}
    </div>
  );
}
