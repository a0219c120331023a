import { useId, useState, type FormEvent, type ReactElement } from "react";
import type { DatabaseInfo, RequestInput } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { baseName, shortPath } from "../widgets/format.ts";
import { IncludeFolders } from "./include-folders.tsx";
import { useOtherRoots } from "./use-other-roots.ts";

/** The language differs only between these: older versions are read as 21, and newer ones as 24. */
const VERSIONS = [21, 22, 23, 24];
const MACRO_NAME = /^[A-Za-z_]\w*$/;

/** How the file was loaded, and the means to load it otherwise. */
export function SetupDialog({ database, onClose }: { database: DatabaseInfo; onClose: () => void }): ReactElement {
  const { setup, overrides } = database;
  const bridge = useBridge();
  const id = useId();
  const [root, setRoot] = useState(overrides.root);
  const [includeDirs, setIncludeDirs] = useState(overrides.includeDirs ?? []);
  const [definesText, setDefinesText] = useState(setup.defines.join(" "));
  const [llvmVersion, setLlvmVersion] = useState(overrides.llvmVersion);
  const defines = (definesText.match(/[^\s,]+/g) ?? []).map((word) => word.replace(/^-D/, "")).filter(Boolean);
  const badDefine = defines.find((name) => !MACRO_NAME.test(name));

  const load = (choices: RequestInput<"changeSetup">): void => {
    onClose();
    void bridge.call("changeSetup", choices);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    load({ root, includeDirs: [...includeDirs], defines, llvmVersion });
  };
  if (!database.can.setup) {
    return (
      <Dialog title="Set-up" onClose={onClose}>
        <div className="dialog-body form-field">
          <p className="mono path">{setup.root}</p>
          <p className="muted">A .ll file stands alone: it has no include folders and no defines.</p>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Set-up of ${baseName(setup.opened)}`} onClose={onClose}>
      <form onSubmit={submit}>
        <div className="dialog-body">
          <Roots database={database} root={root ?? setup.root} onChange={setRoot} />
          <IncludeFolders used={setup.includeDirs} chosen={includeDirs} onChange={setIncludeDirs} />
          <div className="form-field">
            <label htmlFor={`${id}defines`}>Defines</label>
            <input
              id={`${id}defines`}
              className="input mono"
              placeholder="Names for #ifdef, with spaces between"
              spellCheck={false}
              aria-invalid={badDefine !== undefined}
              value={definesText}
              onChange={(event) => setDefinesText(event.target.value)}
            />
            {badDefine !== undefined && (
              <p role="alert" className="severity-error">
                {badDefine} is not a name. A define has letters, digits and underscores, and no value.
              </p>
            )}
          </div>
          <div className="form-field">
            <label htmlFor={`${id}version`}>Language version</label>
            <select
              id={`${id}version`}
              className="input"
              value={llvmVersion ?? ""}
              onChange={(event) => setLlvmVersion(Number(event.target.value) || undefined)}
            >
              <option value="">Automatic{setup.versionOrigin !== "explicit" && `: LLVM ${setup.llvmVersion}`}</option>
              {[...new Set([...VERSIONS, setup.llvmVersion])].map((version) => (
                <option key={version} value={version}>
                  LLVM {version}
                </option>
              ))}
            </select>
            {setup.versionFile !== undefined && <p className="muted">Read from {shortPath(setup.versionFile)}</p>}
          </div>
        </div>
        <div className="dialog-actions">
          <Button data-tip="Forget your choices for this file, and discover everything" onClick={() => load({})}>
            Reset
          </Button>
          <span className="spacer" />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={badDefine !== undefined}>
            Apply and reload
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

function Roots({
  database,
  root,
  onChange,
}: {
  database: DatabaseInfo;
  root: string;
  onChange: (root: string) => void;
}): ReactElement {
  const bridge = useBridge();
  const { setup } = database;
  const otherRoots = useOtherRoots(database);
  const candidates = [...new Set([setup.root, ...otherRoots, setup.opened, root])];
  const pick = async (): Promise<void> => {
    const path = await bridge.call("pickPath", {
      kind: "file",
      title: `A root that includes ${baseName(setup.opened)}`,
    });
    if (path !== undefined) onChange(path);
  };
  return (
    <fieldset className="form-field">
      <legend>Root</legend>
      <ul className="form-roots">
        {candidates.map((path) => (
          <li key={path}>
            <label className="checkbox">
              <input type="radio" name="root" checked={path === root} onChange={() => onChange(path)} />
              <span className="mono path">{path}</span>
            </label>
            {path === setup.opened && candidates.length > 1 && <span className="badge">alone</span>}
          </li>
        ))}
      </ul>
      <Button onClick={() => void pick()}>Choose another root…</Button>
    </fieldset>
  );
}
