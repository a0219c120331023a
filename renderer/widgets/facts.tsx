import { Table2, TriangleAlert } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import type { Fact, FactSection } from "../../engine/inspect/views/view.ts";
import { useNavigation } from "../state/use-place.ts";
import "./facts.css";
import { classNames, formatCount } from "./format.ts";
import { Link, SourceLink } from "./links.tsx";
import { Tree, useToggledKeys, type TreeRow } from "./tree.tsx";
import { soleRecord, textOf, Value } from "./value.tsx";

type Row = TreeRow & ({ readonly section: FactSection } | { readonly fact: Fact } | { readonly code: string });

/** A longer section starts closed, unless it is the first, so that it does not bury the others. */
const OPEN_UP_TO = 40;

/** What a view says of a def: sections of facts, each with the line that it comes from. */
export function Facts({ label, sections }: { label: string; sections: readonly FactSection[] }): ReactElement {
  const { select, showSource } = useNavigation();
  const [toggled, toggle] = useToggledKeys();
  const rows = useMemo(() => rowsOf(sections, toggled), [sections, toggled]);
  const open = (row: Row): void => {
    if (!("fact" in row)) return toggle(row.key);
    const { text, source } = row.fact;
    const record = soleRecord(text);
    if (record) select(record);
    else if (source?.location) showSource(source.location);
  };
  return (
    <Tree
      label={label}
      className="facts"
      rows={rows}
      onToggle={(row) => toggle(row.key)}
      onOpen={open}
      renderRow={(row) => {
        if ("code" in row) return <pre className="fact-code">{row.code}</pre>;
        return "fact" in row ? <FactLine fact={row.fact} /> : <Heading section={row.section} />;
      }}
    />
  );
}

function rowsOf(sections: readonly FactSection[], toggled: ReadonlySet<string>): Row[] {
  const factRows = (facts: readonly Fact[], parent: string, depth: number): Row[] =>
    facts.flatMap((fact, index): Row[] => {
      const { code, children = [], isWarning, startsClosed = false, cpus } = fact;
      const key = `${parent}/${cpus?.[0] ?? index}`;
      const expanded = code !== undefined || children.length > 0 ? startsClosed === toggled.has(key) : undefined;
      const row = {
        key,
        depth,
        expanded,
        fact,
        tall: isWarning ?? fact.wraps,
        className: classNames(isWarning && "fact-warning"),
      };
      if (!expanded) return [row];
      const codeRows = code === undefined ? [] : [{ key: `${key}/code`, depth: depth + 1, code, tall: true }];
      return [row, ...codeRows, ...factRows(children, key, depth + 1)];
    });
  return sections.flatMap((section, index) => {
    const key = `${index} ${section.title}`;
    const expanded = (index === 0 || section.facts.length <= OPEN_UP_TO) !== toggled.has(key);
    return [{ key, depth: 0, expanded, section }, ...(expanded ? factRows(section.facts, key, 1) : [])];
  });
}

function Heading({ section: { title, facts, count = facts.length, query } }: { section: FactSection }): ReactElement {
  const { go } = useNavigation();
  return (
    <>
      <span className="fact-heading muted clip">
        {title} <span className="badge">{formatCount(count)}</span>
      </span>
      {query !== undefined && (
        <Link className="fact-source" tip="Show these in the table" onFollow={() => go({ query, listTab: "defs" })}>
          <Table2 aria-label="Show these in the table" />
        </Link>
      )}
    </>
  );
}

function FactLine({ fact: { label, text, note, isWarning, wraps, source, cpus } }: { fact: Fact }): ReactElement {
  return (
    <>
      {isWarning && <TriangleAlert aria-label="Warning" />}
      {cpus && (
        <span className="fact-cpus" data-tip={cpus.join(", ")}>
          <span className="clip">{cpus[0]}</span>{" "}
          {cpus.length > 1 && <span className="muted">+{cpus.length - 1} </span>}
        </span>
      )}
      {label !== undefined && <span className="fact-label value-variable mono">{label} </span>}
      <Value text={text} wrap={isWarning ?? wraps} />{" "}
      {note && (
        <span className="fact-note clip muted" data-tip={textOf(note)}>
          <Value text={note} />
        </span>
      )}{" "}
      <span className="fact-source">
        <SourceLink location={source?.location} />
      </span>
    </>
  );
}
