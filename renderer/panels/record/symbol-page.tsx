import { useEffect, useEffectEvent, type ReactElement } from "react";
import type { MulticlassPage, VariablePage } from "../../../engine/tablegen/inspect/source/symbol-page.ts";
import { ExcerptText } from "../source/excerpt-text.tsx";
import { useShowFound } from "../source/use-found.ts";
import type { Navigation } from "../../state/place-store.ts";
import type { Subject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { plural } from "../../widgets/format.ts";
import { Link, SourceLink } from "../../widgets/links.tsx";
import { soleRecord, Value } from "../../widgets/value.tsx";
import { argumentItem, defItems, parentItem } from "./section-items.tsx";
import { SectionTree, type Item, type Section } from "./section-tree.tsx";
import { MissingSubject, SubjectComment, SubjectNotMade, SubjectTitle } from "./subject-parts.tsx";
import "./symbol-page.css";

/** The page of a multiclass, a defset or a global defvar. */
export function SymbolPage({ subject: { kind, name } }: { subject: Subject }): ReactElement {
  const { showSource } = useNavigation();
  const asked = useAnswer("symbolPage", kind === "def" || kind === "class" ? undefined : { kind, name });
  const hasSource = usePlace((place) => place.source !== undefined);
  const location = asked.pending ? undefined : asked.answer?.location;
  const show = useEffectEvent(() => location && showSource(location, { replace: true }));
  useEffect(() => void (hasSource || show()), [hasSource, location]);

  if (asked.error !== undefined) return <MissingSubject name={name} error={asked.error} />;
  return (
    <Answered asked={asked} label="Finding what it made">
      {(page) => <Page name={asked.answered?.name ?? name} page={page} />}
    </Answered>
  );
}

function Page({ name, page }: { name: string; page: MulticlassPage | VariablePage }): ReactElement {
  const navigation = useNavigation();
  const showFound = useShowFound();
  const isWhole = useDatabase().errors === 0;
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
        <SubjectTitle
          keyword={page.kind === "variable" ? "defvar" : page.kind}
          name={name}
          label={page.kind === "multiclass" ? undefined : page.type}
          location={page.location}
        />
        {page.kind === "multiclass" && <SubjectNotMade cause={page.notMade} />}
        {uses.length === 0 && isWhole && <p className="record-line muted">Nothing refers to it by name.</p>}
      </div>
      <SubjectComment text={page.comment} />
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
    const record = soleRecord(text);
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
  const { showSource } = navigation;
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
  const listAll = { text: `List all ${plural(page.defCount, "def")}`, open: () => showFound("made", page.statement) };
  return [
    ["Template arguments", page.templateArguments.map((member) => argumentItem(member, navigation))],
    ["Parents", page.parents.map((parent) => parentItem("multiclass", parent, navigation))],
    ["Statements that make defs", statements],
    ["Used by", uses],
    ["Defs that it made", defItems(page.firstDefs, page.defCount, listAll, navigation), page.defCount],
  ];
}
