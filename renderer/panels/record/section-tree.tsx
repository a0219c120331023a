import type { ReactElement, ReactNode } from "react";
import { formatCount } from "../../widgets/format.ts";
import { Tree, useToggledKeys, type TreeRow } from "../../widgets/tree.tsx";

export interface Item {
  readonly content: ReactNode;
  /** What Enter does. */
  readonly open?: () => void;
  readonly children?: readonly Item[];
}

/** The count is for a section that lists only some of what it stands for. */
export type Section = readonly [title: string, items: readonly Item[], count?: number];

interface SectionTreeProps {
  readonly label: string;
  /** Empty ones are left out. */
  readonly sections: readonly Section[];
  /** Stands in when all are empty. */
  readonly empty?: ReactNode;
  /** The list goes back to its top when this changes. Closed sections stay closed. */
  readonly page?: string;
}

/** The body of a class's or a multiclass's page. */
export function SectionTree({ label, sections, empty, page }: SectionTreeProps): ReactNode {
  const [closed, toggle] = useToggledKeys();
  const rowsOf = (item: Item, key: string, depth: number): (TreeRow & Item)[] => {
    const expanded = item.children?.length ? !closed.has(key) : undefined;
    const below = expanded ? item.children?.flatMap((child, at) => rowsOf(child, `${key}/${at}`, depth + 1)) : [];
    return [{ ...item, key, depth, expanded }, ...(below ?? [])];
  };
  const rows = sections
    .filter(([, children]) => children.length > 0)
    .flatMap(([title, children, count = children.length]) =>
      rowsOf({ content: heading(title, count), children }, title, 0),
    );
  if (rows.length === 0) return empty;
  return (
    <Tree
      key={page}
      label={label}
      rows={rows}
      onToggle={(row) => toggle(row.key)}
      onOpen={(row) => (row.open ? row.open() : toggle(row.key))}
      renderRow={(row) => row.content}
    />
  );
}

function heading(title: string, count: number): ReactElement {
  return (
    <span className="overview-heading muted">
      {title} <span className="badge">{formatCount(count)}</span>
    </span>
  );
}
