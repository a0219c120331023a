import { ChevronDown, TriangleAlert } from "lucide-react";
import { useEffect, useState, type ReactElement, type ReactNode } from "react";
import type { BaselineChoice, BaselineInfo, NamedRevision } from "../../../electron/contract.ts";
import { useBridge, useDatabase, useSession } from "../../state/use-session.ts";
import { sentence, shortHash } from "../../widgets/format.ts";
import type { Option } from "../../widgets/options.tsx";
import { Picker } from "../../widgets/picker.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";

const HEADINGS = { mergeBase: undefined, reference: "Branches and tags", commit: "Commits" };
const MOST_OF_A_KIND = 20;

function useBaseline(): BaselineInfo | undefined {
  return useSession((session) => session.database?.baseline);
}

/** Ends the sentence "Since …". */
export function useBaselineWords(): string {
  const { isTrial, errors } = useDatabase();
  const baseline = useBaseline();
  if (isTrial) return "the trial began";
  if (baseline?.kind === "moment") return new Date(baseline.time).toLocaleTimeString(undefined, { timeStyle: "short" });
  if (baseline?.kind !== "revision") return errors > 0 ? "the last load without errors" : "the last save";
  return baseline.revision.replace(/^(.*)\.\.\.$/, "the merge base with $1").replace(/^[\da-f]{40,}$/, shortHash);
}

/** Says what the files are compared with, and offers the rest. */
export function BaselinePicker(): ReactElement {
  const words = useBaselineWords();
  const baseline = useBaseline();
  const commit = baseline?.kind === "revision" && baseline.commit ? baseline : undefined;
  const text = (
    <>
      <span className="clip">{words}</span>
      <ChevronDown aria-hidden />
    </>
  );
  return (
    <>
      <PopoverButton label="Compare with" text={text}>
        {(close) => <Choices onDone={close} />}
      </PopoverButton>
      {commit && (
        <span className="baseline-commit muted clip" data-tip={`${shortHash(commit.commit!)} ${commit.subject}`}>
          {commit.subject}
        </span>
      )}
    </>
  );
}

export function BaselineWarning(): ReactNode {
  const baseline = useBaseline();
  const { isTrial } = useDatabase();
  if (!baseline || isTrial) return null;
  const failure = baseline.kind === "revision" ? baseline.failure : undefined;
  if (failure === undefined && !baseline.errors) return null;
  return (
    <p className="changes-warning" role="status">
      <TriangleAlert aria-hidden />
      {failure ? `${sentence(failure)}.` : "The files had errors then, so what they could not make is listed as added."}
    </p>
  );
}

function Choices({ onDone }: { onDone: () => void }): ReactElement {
  const bridge = useBridge();
  const { isInRepository } = useDatabase();
  const [typed, setTyped] = useState("");
  const [named, setNamed] = useState<readonly NamedRevision[]>();
  useEffect(() => {
    if (isInRepository) void bridge.call("listRevisions").then(setNamed);
  }, [bridge, isInRepository]);

  const option = (content: string, detail: string, choice: BaselineChoice, heading?: string): Option => ({
    content,
    detail,
    heading,
    pick: () => (void bridge.call("chooseBaseline", choice), onDone()),
  });
  const ofRevision = (revision: string, detail: string, heading?: string): Option =>
    option(revision, detail, { kind: "revision", revision }, heading);
  const wanted = typed.trim();
  const matches = ({ content, detail }: Option): boolean =>
    `${content} ${detail}`.toLowerCase().includes(wanted.toLowerCase());
  const ofKind = (kind: NamedRevision["kind"]): Option[] =>
    (named ?? [])
      .flatMap((each) => (each.kind === kind ? ofRevision(each.revision, each.subject) : []))
      .filter(matches)
      .slice(0, MOST_OF_A_KIND)
      .map((each, index) => (index === 0 ? { ...each, heading: HEADINGS[kind] } : each));
  const usual = [
    ...(isInRepository ? [ofRevision("HEAD", "What is not committed")] : []),
    option("Last save", "What each save changes", { kind: "save" }),
    option("From now", "All that changes from here on", { kind: "moment", id: Date.now() }),
  ];
  const listed = [...usual.filter(matches), ...ofKind("mergeBase"), ...ofKind("reference"), ...ofKind("commit")];
  // Enter takes the first, and a name that is typed whole must not give way to one that only holds it.
  const exact = listed.find(({ content }) => content === wanted);
  const asTyped = isInRepository && wanted !== "" && !exact ? [ofRevision(wanted, "As typed")] : [];
  const options = exact
    ? [{ ...exact, heading: undefined }, ...listed.filter((each) => each !== exact)]
    : /[~^]|\.\.|@\{/.test(wanted)
      ? [...asTyped, ...listed]
      : [...listed, ...asTyped];
  const label = isInRepository ? "Branch, tag or commit" : "Filter";
  return <Picker label={label} typed={typed} onType={setTyped} options={options} pending={isInRepository && !named} />;
}
