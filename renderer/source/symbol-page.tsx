import { Copy, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, type ReactElement } from "react";
import type { MulticlassPage, VariablePage } from "../../engine/inspect/source/symbol-page.ts";
import { argumentItem, parentItem, SectionTree, type Item, type Section } from "../record/section-tree.tsx";
import type { Navigation } from "../state/place-store.ts";
import type { Subject } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation, usePlace } from "../state/use-place.ts";
import { useCopy } from "../state/use-session.ts";
import { Answered, sentence } from "../widgets/answered.tsx";
import { IconButton } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { plural } from "../widgets/format.ts";
import { Link, RecordLink, SourceLink } from "../widgets/links.tsx";
import { Value } from "../widgets/value.tsx";
import { ExcerptText } from "./found.tsx";
import { useShowFound } from "./use-found.ts";
import "./symbol-page.css";

/** The page of a multiclass, a defset or a global defvar. */
export function SymbolPage({ subject: { kind, name } }: { subject: Subject }): ReactElement {
  const { showSource } = useNavigation();
  const asked = useAnswer("symbolPage", kind === "def" || kind === "class" ? undefined : { kind, name });
  const hasSource = usePlace((place) => place.source !== undefined);
  const location = asked.pending ? undefined : asked.answer?.location;
  const show = useEffectEvent(() => location && showSource(location, { replace: true }));
  useEffect(() => void (hasSource || show()), [hasSource, location]);

  if (asked.error !== undefined) {
    const actions = <CommandButton run="palette">Go to a record</CommandButton>;
    return (
      <EmptyState icon={SearchX} title={`${name} is not in this database`} actions={actions}>
        {sentence(asked.error)}
      </EmptyState>
    );
  }
  return (
    <Answered asked={asked} label="Finding what it made">
      {(page) => <Page name={asked.answered?.name ?? name} page={page} />}
    </Answered>
  );
}

function Page({ name, page }: { name: string; page: MulticlassPage | VariablePage }): ReactElement {
  const navigation = useNavigation();
  const showFound = useShowFound();
  const copy = useCopy();
  const uses = page.uses.map((use): Item => {
    const content = (
      <>
        <ExcerptText excerpt={use} />
        <span className="spacer symbol-gap" /> <SourceLink location={use.location} />
      </>
    );
    return { content, open: () => navigation.showSource(use.location) };
  });
  const sections: Section[] =
    page.kind === "multiclass"
      ? multiclassSections(page, uses, navigation, showFound)
      : [["Used by", uses], itemSection(page, navigation)];
  return (
    <>
      <div className="record-header">
        <div className="record-title">
          <span className="record-kind mono">{page.kind === "variable" ? "defvar" : page.kind}</span>
          <h2 className="mono clip">{name}</h2>
          {page.kind !== "multiclass" && <span className="mono muted clip record-label">{page.type}</span>}
          <IconButton icon={Copy} label="Copy the name" onClick={() => copy(name)} />
          <span className="spacer" />
          <SourceLink location={page.location} />
        </div>
        {uses.length === 0 && <p className="record-line muted">Nothing refers to it by name.</p>}
      </div>
      {page.comment && (
        <p className="record-comment" tabIndex={0}>
          {page.comment}
        </p>
      )}
      {page.kind !== "multiclass" && <VariableValue page={page} />}
      <SectionTree label={`Overview of ${name}`} page={name} sections={sections} />
    </>
  );
}

function VariableValue({ page: { written, value, items } }: { page: VariablePage }): ReactElement | false {
  // A list's items have a section of their own.
  const showsValue = !items?.count;
  return (
    (showsValue || written !== undefined) && (
      <dl className="symbol-value" tabIndex={0}>
        {written !== undefined && <dt className="muted">Written as</dt>}
        {written !== undefined && <dd className="mono">{written}</dd>}
        {showsValue && <dt className="muted">Value</dt>}
        {showsValue && (
          <dd>
            <Value text={value} wrap />
          </dd>
        )}
      </dl>
    )
  );
}

function itemSection({ kind, items }: VariablePage, { select }: Navigation): Section {
  const rows = (items?.first ?? []).map((text): Item => {
    const [only] = text;
    const record = text.length === 1 && typeof only === "object" && "name" in only ? only : undefined;
    return { content: <Value text={text} />, open: record && (() => select(record)) };
  });
  const more = (items?.count ?? 0) - rows.length;
  if (more > 0) rows.push({ content: <span className="muted">and {plural(more, "other")}</span> });
  return [kind === "defset" ? "Members" : "Items", rows, items?.count];
}

function multiclassSections(
  page: MulticlassPage,
  uses: Item[],
  navigation: Navigation,
  showFound: ReturnType<typeof useShowFound>,
): Section[] {
  const { select, showSource } = navigation;
  const statements = page.statements.map(({ text, location, defs }) => ({
    open: () => showSource(location),
    content: (
      <>
        <span className="mono clip">
          <SourceLink location={location}>{text}</SourceLink>
        </span>
        <span className="spacer symbol-gap" />{" "}
        {defs === 0 ? (
          <span className="muted">no defs</span>
        ) : (
          <Link onFollow={() => showFound("made", location)}>{plural(defs, "def")}</Link>
        )}
      </>
    ),
  }));
  const defs = page.firstDefs.map((def): Item => ({
    open: () => select(def),
    content: (
      <span className="clip">
        <RecordLink to={def} />
      </span>
    ),
  }));
  if (page.defCount > defs.length) {
    const open = (): void => showFound("made", page.statement);
    defs.unshift({ open, content: <Link onFollow={open}>List all {plural(page.defCount, "def")}</Link> });
  }
  return [
    ["Template arguments", page.templateArguments.map((member) => argumentItem(member, navigation))],
    ["Parents", page.parents.map((parent) => parentItem("multiclass", parent, navigation))],
    ["Statements that make defs", statements],
    ["Used by", uses],
    ["Defs that it made", defs, page.defCount],
  ];
}
