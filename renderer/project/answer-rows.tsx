import { useState, type ReactElement } from "react";
import type { AnswerRow, ProjectAnswer } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { baseName, placeOf } from "../widgets/format.ts";
import { VirtualRows } from "../widgets/virtual-rows.tsx";

const ROOTS_IN_A_TIP = 12;

interface AnswerRowsProps {
  readonly answer: ProjectAnswer;
  readonly rows: readonly AnswerRow[];
  /** The one that the rows were narrowed to. */
  readonly root: number | undefined;
}

/** A click opens the row's root at its record. A change first shows its details. */
export function AnswerRows({ answer: { headings, roots, quiet }, rows, root }: AnswerRowsProps): ReactElement {
  const bridge = useBridge();
  const [selected, setSelected] = useState(quiet ? 0 : -1);
  const pathFor = (row: AnswerRow): string => roots[(row.isNumbered ? undefined : root) ?? row.roots[0]].path;
  const open = (row: AnswerRow): void =>
    void (row.view && bridge.call("openRoot", { path: pathFor(row), view: row.view }));
  const chosen = quiet && rows[selected];
  const titles = ["Name", ...headings, ...(quiet ? [] : ["Written at"]), "Roots"];
  return (
    <>
      <VirtualRows
        role="grid"
        label="Answer"
        className="project-rows"
        count={rows.length}
        selected={selected}
        header={titles.map((title, at) => (
          <span key={at} role="columnheader" className="clip">
            {title}
          </span>
        ))}
        onSelect={(index, { replace }) => (quiet || replace ? setSelected(index) : open(rows[index]))}
        onOpen={(index) => open(rows[index])}
        renderRow={(index) => {
          const row = rows[index];
          const names = row.roots.map((each) => baseName(roots[each].path));
          const tip = names.slice(0, ROOTS_IN_A_TIP).join(", ") + (names.length > ROOTS_IN_A_TIP ? ", …" : "");
          return (
            <>
              <span role="gridcell" className={`mono clip ${quiet ? "" : "link"}`}>
                {row.name}
              </span>
              {row.cells.map((cell, at) => (
                <span key={at} role="gridcell" className="mono clip">
                  {cell}
                </span>
              ))}
              {row.place && (
                <span role="gridcell" className="muted clip" data-tip={row.place.file}>
                  {placeOf(row.place)}
                </span>
              )}
              <span role="gridcell" className="muted clip" data-tip={names.length > 1 ? tip : undefined}>
                {baseName(pathFor(row))}
                {names.length > 1 && ` and ${names.length - 1} more`}
              </span>
            </>
          );
        }}
      />
      {chosen && (
        <section className="project-details" aria-label="Change">
          <div className="toolbar">
            <strong className="mono clip">{chosen.name}</strong>
            <span className="muted spacer">{chosen.cells[0]}</span>
            {chosen.view && <Button onClick={() => open(chosen)}>Open in {baseName(pathFor(chosen))}</Button>}
          </div>
          {chosen.details?.length ? (
            <pre className="mono" tabIndex={0}>
              {chosen.details.join("\n")}
            </pre>
          ) : null}
        </section>
      )}
    </>
  );
}
