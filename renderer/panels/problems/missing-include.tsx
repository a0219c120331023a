import { FolderSearch } from "lucide-react";
import type { ReactElement } from "react";
import type { DatabaseInfo, Setup } from "../../../electron/contract.ts";
import { useAmendSetup } from "../../setup/use-amend-setup.ts";
import { useBridge } from "../../state/use-session.ts";
import { Button } from "../../widgets/buttons.tsx";
import { CommandButton } from "../../widgets/command-button.tsx";

interface MissingIncludeProps {
  readonly database: DatabaseInfo;
  readonly missing: NonNullable<Setup["missingInclude"]>;
}

export function MissingInclude({ database, missing }: MissingIncludeProps): ReactElement {
  const bridge = useBridge();
  const amend = useAmendSetup(database);
  const addFolder = (folder: string): void =>
    amend({ includeDirs: [...(database.overrides.includeDirs ?? []), folder] });
  const pick = async (): Promise<void> => {
    const folder = await bridge.call("pickPath", { kind: "folder", title: `The folder that holds ${missing.name}` });
    if (folder !== undefined) addFolder(folder);
  };
  if (missing.candidates.length > 0) {
    const labels = distinctEnds(missing.candidates.map(({ folder }) => folder));
    return (
      <div className="problems-advice">
        <p>
          Which folder has the <code>{missing.name}</code> that the build uses? Your choice is remembered for this file.
        </p>
        <div>
          {missing.candidates.map(({ folder, file }, index) => (
            <Button key={file} data-tip={file} onClick={() => addFolder(folder)}>
              {labels[index]}
            </Button>
          ))}
        </div>
      </div>
    );
  }
  return (
    <div className="problems-advice">
      <p>
        Where is <code>{missing.name}</code>?{" "}
        {missing.isGenerated
          ? "The build generates this file, so look in a build folder."
          : "Pick the folder that this path starts from, and it is remembered for this file."}
      </p>
      <div>
        <Button variant="primary" icon={FolderSearch} onClick={() => void pick()}>
          Pick a folder…
        </Button>
        <CommandButton run="setup">Set-up…</CommandButton>
      </div>
    </div>
  );
}

/** The paths without the folders that they all start with. */
function distinctEnds(paths: readonly string[]): string[] {
  const split = paths.map((path) => path.split(/[\\/]/));
  const start = split[0].findIndex((name, at) => split.some((names) => names[at] !== name || at === names.length - 1));
  return split.map((names) => names.slice(start).join("/"));
}
