import type { Member, RecordPage } from "../../../engine/inspect/browse/record-page.ts";
import type { RecordRef } from "../../../engine/inspect/browse/record-ref.ts";
import type { Navigation } from "../../state/place-store.ts";
import { Link, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import type { Item } from "./section-tree.tsx";

export function memberItem({ name, type, value, isDefault }: Member, open: () => void): Item {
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

/** A template argument leads to its declaration. */
export function argumentItem(argument: Member, { showSource }: Navigation): Item {
  return memberItem(argument, () => argument.location && showSource(argument.location));
}

export function parentItem(
  kind: "class" | "multiclass",
  parent: RecordPage["parents"][number],
  navigation: Navigation,
): Item {
  const subject = { kind, name: parent.name };
  return {
    open: () => navigation.select(subject),
    children: parent.arguments.map((argument) => argumentItem(argument, navigation)),
    content: (
      <>
        <RecordLink to={subject} />
        <span className="spacer" /> <SourceLink location={parent.location} />
      </>
    ),
  };
}

/** The first defs of a class or a multiclass. If there are more, `listAll` stands above them. */
export function defItems(
  defs: readonly RecordRef[],
  count: number,
  listAll: { readonly text: string; readonly open: () => void },
  { select }: Navigation,
): Item[] {
  const items = defs.map((def) => ({
    open: () => select(def),
    content: (
      <span className="clip">
        <RecordLink to={def} />
      </span>
    ),
  }));
  const { text, open } = listAll;
  return count > defs.length ? [{ open, content: <Link onFollow={open}>{text}</Link> }, ...items] : items;
}
