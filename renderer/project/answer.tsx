import { CircleX } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import type { AnswerRow, ProjectAnswer } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { baseName, folderOf, formatCount, placeOf, plural } from "../widgets/format.ts";
import { VirtualRows } from "../widgets/virtual-rows.tsx";
import { AnswerRows } from "./answer-rows.tsx";

interface AnswerProps {
  readonly answer: ProjectAnswer;
  readonly time: Date;
  readonly folder: string;
  /** What a row is. */
  readonly thing: string;
  /** What to say if there is none. */
  readonly none: string;
}

/** The roots that have rows, to narrow by, beside the rows. */
export function Answer({ answer, time, folder, thing, none }: AnswerProps): ReactElement {
  const { roots, failures, isCut, quiet } = answer;
  const [root, setRoot] = useState<number>();
  const [filter, setFilter] = useState("");
  const listed = useMemo(() => rootsWithRows(answer), [answer]);
  const rows = useMemo(() => narrowed(answer.rows, root, filter), [answer, root, filter]);
  const facts = [
    isCut
      ? `Only the first ${plural(answer.rows.length, thing)}; narrow the question`
      : plural(answer.rows.length, thing),
    quiet ? `${plural(roots.length, "root")} changed` : `${plural(roots.length, "root")} answered`,
    quiet?.unchanged && `${quiet.unchanged} unchanged`,
    quiet?.unreached && `${quiet.unreached} not reached by the change`,
    failures.length && `${failures.length} failed`,
  ];
  const isHidden = quiet && roots.length > 0;
  return (
    <>
      {failures.length > 0 && <Failures failures={failures} />}
      {answer.rows.length === 0 ? (
        <EmptyState
          title={isHidden ? "All changes are hidden" : failures.length > 0 ? `${none} in the roots that loaded` : none}
        />
      ) : (
        <div className="project-answer">
          <VirtualRows
            label="Narrow to a root"
            className="project-side"
            count={listed.length + 1}
            selected={listed.findIndex(({ index }) => index === root) + 1}
            onSelect={(at) => setRoot(listed[at - 1]?.index)}
            rowAttributes={(at) => ({ "data-tip": listed[at - 1]?.path }) as object}
            renderRow={(at) => {
              const { path, note, count } = listed[at - 1] ?? { count: answer.rows.length };
              return (
                <>
                  <span className="clip project-root">{at === 0 ? "All roots" : baseName(path)}</span>{" "}
                  <span className="muted clip spacer">{at > 0 && folderIn(folder, path)}</span>{" "}
                  {note && <span className="badge">{note}</span>} <span className="count">{formatCount(count)}</span>
                </>
              );
            }}
          />
          <div className="panel">
            <div className="toolbar">
              <FilterBox label="Filter the answer" value={filter} onChange={setFilter} />
            </div>
            {rows.length === 0 ? (
              <EmptyState title="Nothing matches" />
            ) : (
              <AnswerRows key={`${root} ${filter}`} answer={answer} rows={rows} root={root} />
            )}
          </div>
        </div>
      )}
      <footer className="project-footer muted">
        <span role="status" className={isCut ? "severity-warning" : undefined}>
          {facts.filter(Boolean).join(" · ")}
        </span>
        <span>From the files as saved at {time.toLocaleTimeString()}</span>
      </footer>
    </>
  );
}

function Failures({ failures }: Pick<ProjectAnswer, "failures">): ReactElement {
  const bridge = useBridge();
  return (
    <section className="project-failures" role="alert">
      <p>
        <CircleX aria-hidden /> {plural(failures.length, "root")} failed to load, so this answer is incomplete.
      </p>
      {failures.map(({ root, side, file, line = 1, message }) => (
        <p key={root}>
          <Button variant="quiet" data-tip={root} onClick={() => void bridge.call("openRoot", { path: root })}>
            {baseName(root)}
          </Button>{" "}
          <span className="clip" data-tip={message}>
            {side && `On the ${side} side, `}
            {file !== undefined && `${placeOf({ file, line })}: `}
            {message}
          </span>
        </p>
      ))}
    </section>
  );
}

function rootsWithRows({
  roots,
  rows,
  quiet,
}: ProjectAnswer): (ProjectAnswer["roots"][number] & { index: number; count: number })[] {
  const counted = roots.map((root, index) => ({ ...root, index, count: 0 }));
  for (const row of rows) for (const index of row.roots) counted[index].count++;
  return counted.filter(({ count }) => count > 0 || quiet);
}

function narrowed(rows: readonly AnswerRow[], root: number | undefined, filter: string): AnswerRow[] {
  const words = filter.toLowerCase().split(" ");
  return rows.filter(({ name, cells, place, roots }) => {
    const text = [name, ...cells, place && placeOf(place)].join(" ").toLowerCase();
    return (root === undefined || roots.includes(root)) && words.every((word) => text.includes(word));
  });
}

function folderIn(top: string, path: string): string {
  return folderOf(path.startsWith(top) ? path.slice(top.length + 1) : path);
}
