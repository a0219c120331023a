import { FolderSearch } from "lucide-react";
import type { ReactElement } from "react";
import type { DatabaseInfo, Setup } from "../../../electron/contract.ts";
import { useBridge } from "../../state/use-session.ts";
import { Button } from "../../widgets/buttons.tsx";
import { CommandButton } from "../../widgets/command-button.tsx";

interface MissingIncludeProps {
  readonly database: DatabaseInfo;
  readonly missing: NonNullable<Setup["missingInclude"]>;
}

export function MissingInclude({ database: { overrides }, missing }: MissingIncludeProps): ReactElement {
  const bridge = useBridge();
  const pick = async (): Promise<void> => {
    const folder = await bridge.call("pickPath", { kind: "folder", title: `The folder that holds ${missing.name}` });
    if (folder === undefined) return;
    const { includeDirs = [], defines } = overrides;
    await bridge.call("changeSetup", {
      ...overrides,
      includeDirs: [...includeDirs, folder],
      defines: defines?.slice(),
    });
  };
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
