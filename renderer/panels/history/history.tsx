import { Copy, GitCompareArrows, TriangleAlert, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { FieldHistory, HistoryEntry } from "../../../electron/contract.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useBridge, useCopy, useSession } from "../../state/use-session.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { plural, sentence, shortHash } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";
import { ProgressBar } from "../../widgets/progress.tsx";
import "./history.css";

export function History(): ReactNode {
  const bridge = useBridge();
  const { go } = useNavigation();
  const history = useSession((session) => session.history);
  if (!history) return null;
  const { subject, entries, gaps, failure, status } = history;
  const { kind = "def", record: name, field } = subject;
  const close = (): void => (go({ listTab: "defs" }), void bridge.call("closeHistory"));
  return (
    <div className="panel">
      <div className="toolbar history-head">
        <span className="muted">Commits that changed</span>
        <span className="clip">
          <Link className="mono" onFollow={() => go({ subject: { kind, name }, field, recordTab: "fields" })}>
            {name}.{field}
          </Link>
        </span>
        <span className="spacer" />
        <IconButton icon={X} label="Close the history" onClick={close} />
      </div>
      <div className="scroll" tabIndex={0}>
        <ol className="history" aria-label="Commits">
          {entries.map((entry) => (
            <Entry key={entry.commit?.id ?? ""} entry={entry} />
          ))}
        </ol>
        {[...gaps.map((gap) => `earlier changes are unknown: ${gap}`), ...(failure ? [failure] : [])].map((text) => (
          <p key={text} className="changes-warning">
            <TriangleAlert aria-hidden />
            {sentence(text).replace(/\.?$/, ".")}
          </p>
        ))}
        <div className="history-status muted">
          {status === "running" && <ProgressBar label="Evaluating commits" />}
          <span role="status">{statusWords(history)}</span>
          {status === "running" && <Button onClick={() => void bridge.call("stopHistory")}>Stop</Button>}
        </div>
      </div>
    </div>
  );
}

function statusWords({ status, commits, gaps }: FieldHistory): string {
  const count = plural(commits, "commit");
  if (status === "running") return commits === 0 ? "Loading" : `${count} evaluated`;
  if (status === "done" && gaps.length === 0) return `That is all: ${count} touched the files of this load.`;
  return `Stopped after ${count}. Older ones may have changed it too.`;
}

function Entry({ entry: { commit, before, after, skipped } }: { entry: HistoryEntry }): ReactElement {
  const bridge = useBridge();
  const copy = useCopy();
  const { go } = useNavigation();
  const earlier = commit ? commit.parents.length > 0 && `${shortHash(commit.id)}~` : "HEAD";
  const compare = (revision: string): void => {
    void bridge.call("chooseBaseline", { kind: "revision", revision });
    go({ listTab: "changes" });
  };
  return (
    <li>
      <div className="history-title">
        <strong>{commit?.subject ?? "Not committed"}</strong>
        {earlier && (
          <IconButton
            icon={GitCompareArrows}
            label="Show all changes since just before this"
            onClick={() => compare(earlier)}
          />
        )}
        {commit && <IconButton icon={Copy} label="Copy the commit's hash" onClick={() => copy(commit.id)} />}
      </div>
      {commit && (
        <div className="muted">
          <span className="mono">{shortHash(commit.id)}</span> · {commit.author} ·{" "}
          {new Date(commit.time * 1000).toLocaleDateString(undefined, { dateStyle: "medium" })}
        </div>
      )}
      <div className="field-change mono">
        {before !== undefined && <del>{before}</del>}
        {after !== undefined && <ins>{after}</ins>}
      </div>
      {(before === undefined || after === undefined) && (
        <div className="muted">{before === undefined ? "It first appears here." : "It is removed here."}</div>
      )}
      {before === after && <div className="muted">The difference is inside a record, or past what is shown.</div>}
      {skipped.length > 0 && (
        <div className="muted">Or in {skipped.map(shortHash).join(", ")}, which cannot be evaluated.</div>
      )}
    </li>
  );
}
