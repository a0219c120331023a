import type { ReactElement, ReactNode } from "react";
import type { CountedClass, Member, RecordPage } from "../../engine/inspect/browse/record-page.ts";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import type { Navigation } from "../state/place-store.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useWords } from "../state/use-session.ts";
import { Answered, sentence } from "../widgets/answered.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { formatCount, plural } from "../widgets/format.ts";
import { Link, RecordLink, SourceLink } from "../widgets/links.tsx";
import { Tree, useToggledKeys, type TreeRow } from "../widgets/tree.tsx";
import { Value } from "../widgets/value.tsx";

interface Item {
  readonly content: ReactNode;
  readonly open?: () => void;
  readonly children?: readonly Item[];
}

/** A class's page, or the parents of a def with the arguments that it passes them. */
export function RecordOverview({ record }: { record: RecordKey }): ReactElement {
  const navigation = useNavigation();
  const noun = useWords().def;
  const page = useAnswer("recordPage", record);
  const [closed, toggle] = useToggledKeys();

  const rowsOf = (item: Item, key: string, depth: number): (TreeRow & Item)[] => {
    const expanded = item.children?.length ? !closed.has(key) : undefined;
    const below = expanded ? item.children?.flatMap((child, at) => rowsOf(child, `${key}/${at}`, depth + 1)) : [];
    return [{ ...item, key, depth, expanded }, ...(below ?? [])];
  };
  return (
    <Answered asked={page}>
      {(answer) => {
        const rows = sections(page.answered ?? record, answer, noun, navigation)
          .filter(([, children]) => children.length > 0)
          .flatMap(([title, children, count = children.length]) => {
            const content = (
              <span className="overview-heading muted">
                {title} <span className="badge">{formatCount(count)}</span>
              </span>
            );
            return rowsOf({ content, children }, title, 0);
          });
        return (
          <>
            {answer.comment && (
              <p className="record-comment" tabIndex={0}>
                {answer.comment}
              </p>
            )}
            {rows.length === 0 ? (
              <EmptyState title={`${record.name} stands alone`}>
                {record.kind === "def" ? "It has no parent class." : "It has no parents, fields, subclasses or defs."}
              </EmptyState>
            ) : (
              <Tree
                key={page.answered?.name}
                label={record.kind === "class" ? "Class overview" : "Parents"}
                rows={rows}
                onToggle={(row) => toggle(row.key)}
                onOpen={(row) => (row.open ? row.open() : toggle(row.key))}
                renderRow={(row) => row.content}
              />
            )}
          </>
        );
      }}
    </Answered>
  );
}

function sections(
  record: RecordKey,
  page: RecordPage,
  noun: string,
  navigation: Navigation,
): [string, Item[], number?][] {
  const { select, showSource, go } = navigation;
  const argument = (member: Member): Item => memberItem(member, () => member.location && showSource(member.location));
  const field = (member: Member): Item => memberItem(member, () => select(record, { field: member.name }));
  const counted = ({ name, defs }: CountedClass): Item => ({
    open: () => select({ kind: "class", name }),
    content: (
      <>
        <span className="overview-name clip">
          <RecordLink to={{ kind: "class", name }} />
        </span>
        <span className="muted"> {plural(defs, noun)}</span>
      </>
    ),
  });
  const parents = page.parents.map(({ name, location, arguments: passed }) => ({
    open: () => select({ kind: "class", name }),
    children: passed.map(argument),
    content: (
      <>
        <RecordLink to={{ kind: "class", name }} />
        <span className="spacer" /> <SourceLink location={location} />
      </>
    ),
  }));
  const defs: Item[] = page.directDefs.map((def) => ({
    open: () => select(def),
    content: (
      <span className="clip">
        <RecordLink to={def} />
      </span>
    ),
  }));
  if (page.defCount > defs.length) {
    const open = (): void => go({ query: `is:${record.name}`, listTab: "defs" });
    const text = `List all ${plural(page.defCount, noun)} in the table, with those of subclasses`;
    defs.unshift({ open, content: <Link onFollow={open}>{text}</Link> });
  }
  return [
    ["Template arguments", page.templateArguments.map(argument)],
    ["Parents", parents],
    ["Fields that it adds", page.adds.map(field)],
    ["Fields that it overrides", page.overrides.map(field)],
    ["Indirect superclasses", page.indirect.map(counted)],
    ["Subclasses", page.subclasses.map(counted)],
    [sentence(`${noun}s`), defs, page.defCount],
  ];
}

function memberItem({ name, type, value, isDefault }: Member, open: () => void): Item {
  return {
    open,
    content: (
      <>
        <span className="overview-name mono clip">
          <Link onFollow={open}>{name}</Link>
        </span>{" "}
        <span className="overview-type mono muted clip">{type}</span> {value && <Value text={value} />}
        {isDefault && <span className="badge overview-note"> default</span>}
      </>
    ),
  };
}
