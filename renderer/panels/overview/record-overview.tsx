import type { ReactElement } from "react";
import type { CountedClass, Member, RecordPage } from "../../../engine/inspect/browse/record-page.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { Navigation } from "../../state/place-store.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useWords } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { plural, sentence } from "../../widgets/format.ts";
import { RecordLink } from "../../widgets/links.tsx";
import { argumentItem, defItems, memberItem, parentItem } from "../record/section-items.tsx";
import { SectionTree, type Item, type Section } from "../record/section-tree.tsx";
import { SubjectComment } from "../record/subject-parts.tsx";

/** A class's page, or the parents of a def with the arguments that it passes them. */
export function RecordOverview({ record }: { record: RecordKey }): ReactElement {
  const navigation = useNavigation();
  const noun = useWords().def;
  const asked = useAnswer("recordPage", record);
  const shown = asked.answered ?? record;
  const empty = (
    <EmptyState title={`${shown.name} stands alone`}>
      {shown.kind === "def" ? "It has no parent class." : "It has no parents, fields, subclasses or defs."}
    </EmptyState>
  );
  return (
    <Answered asked={asked}>
      {(page) => (
        <>
          <SubjectComment text={page.comment} />
          <SectionTree
            label={shown.kind === "class" ? "Class overview" : "Parents"}
            page={shown.name}
            sections={sections(shown, page, noun, navigation)}
            empty={empty}
          />
        </>
      )}
    </Answered>
  );
}

function sections(record: RecordKey, page: RecordPage, noun: string, navigation: Navigation): Section[] {
  const { select, go } = navigation;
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
  const listAll = {
    text: `List all ${plural(page.defCount, noun)} in the table, with those of subclasses`,
    open: () => go({ query: `is:${record.name}`, listTab: "defs" }),
  };
  return [
    ["Template arguments", page.templateArguments.map((argument) => argumentItem(argument, navigation))],
    ["Parents", page.parents.map((parent) => parentItem("class", parent, navigation))],
    ["Fields that it adds", page.adds.map(field)],
    ["Fields that it overrides", page.overrides.map(field)],
    ["Indirect superclasses", page.indirect.map(counted)],
    ["Subclasses", page.subclasses.map(counted)],
    [sentence(`${noun}s`), defItems(page.directDefs, page.defCount, listAll, navigation), page.defCount],
  ];
}
