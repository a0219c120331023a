import type { ReactElement } from "react";
import { useAnswer } from "../../state/use-answer.ts";
import { useCommandInfo, useRunCommand, type AnyCommandId } from "../../state/use-command.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { baseName, formatCount } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";

const CLASSES_SHOWN = 9;

/** Stands where the record would, until one is selected. */
export function DatabaseOverview(): ReactElement {
  const { setup, can, words, defs: defCount } = useDatabase();
  const { select } = useNavigation();
  const classes = useAnswer("mainClasses", { count: CLASSES_SHOWN }).answer ?? [];
  const further = can.histories
    ? ", then a field to see why it has its value"
    : can.uniquing
      ? " and how it was resolved"
      : "";
  return (
    <div className="scroll database-overview">
      <header>
        <h2>{baseName(setup.root)}</h2>
        <p className="muted">
          {defCount === 0 ? "It defines no records." : `Pick a ${words.def} to see its fields${further}.`}
        </p>
      </header>
      {classes.length > 0 && (
        <div>
          <h3 className="section-title">What it holds</h3>
          <ul>
            {classes.map(({ name, defs }) => (
              <li key={name}>
                <Link
                  className="mono clip"
                  onFollow={() => select({ kind: "class", name }, { query: `is:${name}`, listTab: "defs" })}
                >
                  {name}
                </Link>
                <span className="count">{formatCount(defs)}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
      <div>
        <h3 className="section-title">Getting around</h3>
        <ul>
          <Hint command="palette" text="Go to a record, class or file" />
          <Hint command="showDefs" text="Query the table" />
          <Hint command="back" text="Go back" />
          <Hint command="nextPane" text="Move to the next pane" />
          <Hint command="shortcuts" text="List all shortcuts" />
        </ul>
      </div>
    </div>
  );
}

function Hint({ command, text }: { command: AnyCommandId; text: string }): ReactElement {
  const run = useRunCommand();
  return (
    <li>
      <Link onFollow={() => run(command)}>{text}</Link>
      <kbd>{useCommandInfo(command).shortcut}</kbd>
    </li>
  );
}
