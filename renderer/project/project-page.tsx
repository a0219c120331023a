import "./project.css";
import { ArrowLeft } from "lucide-react";
import { useLayoutEffect, type ReactElement } from "react";
import type { SessionState } from "../../electron/contract.ts";
import { useBridge, useSession } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, plural } from "../widgets/format.ts";
import { Tabs } from "../widgets/tabs.tsx";
import { FolderRoots } from "./folder-roots.tsx";
import { enterFolder, useProject, type Question } from "./project-store.ts";
import { QuestionTab, WORDS } from "./question-tab.tsx";

/** An open folder: its roots, and the questions that all of them answer together. */
export function ProjectPage({ folder }: { folder: NonNullable<SessionState["folder"]> }): ReactElement {
  const bridge = useBridge();
  const openRoot = useSession(({ database }) => database?.setup.root);
  const tab = useProject((state) => state.tab);
  useLayoutEffect(() => enterFolder(folder.path), [folder.path]);
  const questions = (Object.keys(WORDS) as Question[]).map((id) => ({
    id,
    label: WORDS[id].tab,
    content: <QuestionTab question={id} folder={folder.path} />,
  }));
  return (
    <main className="panel project">
      <header className="project-header">
        <h1>{baseName(folder.path)}</h1>
        <p className="muted clip spacer">
          {plural(folder.roots.length, "root")} in {folder.path}
        </p>
        <CommandButton run="openFolder">Open another folder…</CommandButton>
        <Button icon={openRoot === undefined ? undefined : ArrowLeft} onClick={() => void bridge.call("dismiss")}>
          {openRoot === undefined ? "Close" : `Back to ${baseName(openRoot)}`}
        </Button>
      </header>
      <Tabs
        label="Project"
        selected={tab}
        onSelect={(id) => useProject.setState({ tab: id })}
        tabs={[{ id: "roots" as const, label: "Roots", content: <FolderRoots roots={folder.roots} /> }, ...questions]}
      />
    </main>
  );
}
