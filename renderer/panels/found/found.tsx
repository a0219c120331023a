import { FileCode } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { ReferenceRow } from "../../../engine/inspect/source/reference-page.ts";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { baseName, formatCount, plural } from "../../widgets/format.ts";
import { displayName, SourceLink } from "../../widgets/links.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { ExcerptText } from "../source/excerpt-text.tsx";
import { useFound, type Found } from "../source/use-found.ts";
import "./found.css";

interface ListProps {
  readonly at: Found["at"];
  readonly filter: string;
}

export function LastFound(): ReactNode {
  const found = useFound();
  return found && <FoundList key={JSON.stringify(found)} found={found} />;
}

function FoundList({ found }: { found: Found }): ReactElement {
  const [filter, setFilter] = useState("");
  const List = found.kind === "references" ? References : MadeDefs;
  return (
    <div className="panel found">
      <div className="toolbar">
        <FilterBox
          label={found.kind === "references" ? "Filter by line or file" : "Filter by name"}
          value={filter}
          onChange={setFilter}
        />
      </div>
      <List at={found.at} filter={filter} />
    </div>
  );
}

function References({ at, filter }: ListProps): ReactNode {
  const { showSource } = useNavigation();
  const source = usePlace((place) => place.source);
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("referencePage", { at, filter, start, count: end - start });
  const first = asked.answered?.start ?? 0;
  return (
    <Answered asked={asked} label="Finding references">
      {({ symbol, uses, total, rows }) => {
        const shown = rows.findIndex(
          (row) =>
            row.kind !== "file" &&
            row.location.file === source?.file &&
            row.location.line === source.line &&
            row.location.character === source.character,
        );
        return (
          <>
            <h2 className="found-title clip">
              {plural(uses, "reference")} to {symbol.noun}{" "}
              <SourceLink location={symbol.definition}>
                <span className="mono">{symbol.name}</span>
              </SourceLink>
            </h2>
            {total === 0 && filter !== "" && <EmptyState title="Nothing matches" />}
            <VirtualRows
              label="References"
              count={total}
              scrollKey={filter}
              revealKey=""
              selected={shown < 0 ? -1 : first + shown}
              onRange={onRange}
              onSelect={(index, options) => {
                const row = rows[index - first];
                if (row && row.kind !== "file") showSource(row.location, options);
              }}
              renderRow={(index) => rows[index - first] && <Reference row={rows[index - first]} />}
            />
          </>
        );
      }}
    </Answered>
  );
}

function Reference({ row }: { row: ReferenceRow }): ReactElement {
  if (row.kind === "file") {
    return (
      <>
        <FileCode aria-hidden className="muted" />
        <span className="found-file clip" data-tip={row.file}>
          {baseName(row.file)}
        </span>
        <span className="count"> {formatCount(row.count)}</span>
      </>
    );
  }
  return (
    <>
      <span className="found-line mono muted">{row.location.line} </span>
      <ExcerptText excerpt={row} />
      {row.kind === "definition" && <span className="count"> definition</span>}
    </>
  );
}

function MadeDefs({ at, filter }: ListProps): ReactNode {
  const { select } = useNavigation();
  const subject = usePlace((place) => place.subject);
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("madeDefs", { at, filter, start, count: end - start });
  const first = asked.answered?.start ?? 0;
  return (
    <Answered asked={asked} label="Finding the defs">
      {({ statement, made, total, rows }) => {
        const shown = rows.findIndex((row) => sameSubject(row, subject));
        return (
          <>
            <h2 className="found-title clip">
              {plural(made, "def")} made by{" "}
              <SourceLink location={statement.location}>
                <span className="mono">{statement.name + statement.after}</span>
              </SourceLink>
            </h2>
            {total === 0 && filter !== "" && <EmptyState title="Nothing matches" />}
            <VirtualRows
              label="Defs made"
              count={total}
              scrollKey={filter}
              revealKey=""
              selected={shown < 0 ? -1 : first + shown}
              onRange={onRange}
              // The statement stays on show, so that its arguments can be read for one def after another.
              onSelect={(index, { replace }) =>
                rows[index - first] && select(rows[index - first], { replace, source: statement.location })
              }
              renderRow={(index) =>
                rows[index - first] && <span className="mono clip">{displayName(rows[index - first])}</span>
              }
            />
          </>
        );
      }}
    </Answered>
  );
}
