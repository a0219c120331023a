import { Bookmark, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { usePreference } from "../../state/use-settings.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";
import { SAVED_QUERIES, type SavedQuery } from "./preferences.ts";

interface SavedQueriesProps {
  readonly current: Omit<SavedQuery, "name">;
  readonly onOpen: (saved: SavedQuery) => void;
}

export function SavedQueries(props: SavedQueriesProps): ReactElement {
  return (
    <PopoverButton icon={Bookmark} label="Saved queries">
      {(close) => <SavedList {...props} close={close} />}
    </PopoverButton>
  );
}

function SavedList({ current, onOpen, close }: SavedQueriesProps & { close: () => void }): ReactElement {
  const [saved, setSaved] = usePreference(SAVED_QUERIES);
  const [typed, setTyped] = useState("");
  const name = typed.trim() || current.query.trim();
  const without = (unwanted: string): SavedQuery[] => saved.filter((entry) => entry.name !== unwanted);
  return (
    <div className="picker">
      <form
        className="saved-query"
        onSubmit={(event) => {
          event.preventDefault();
          setSaved([...without(name), { ...current, name }]);
          close();
        }}
      >
        <input
          className="input spacer"
          aria-label="Name for this query"
          placeholder="Name for this query"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" variant="primary" disabled={name === ""}>
          {saved.some((entry) => entry.name === name) ? "Replace" : "Save"}
        </Button>
      </form>
      {saved.length === 0 && <p className="picker-note muted">A query is saved with its columns and their order.</p>}
      <ul>
        {saved.map((entry) => (
          <li key={entry.name} className="saved-query">
            <button
              type="button"
              className="menu-item clip"
              onClick={() => {
                close();
                onOpen(entry);
              }}
            >
              <span className="clip">{entry.name}</span>
              {entry.name !== entry.query && <span className="option-detail mono muted clip">{entry.query}</span>}
            </button>
            <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => setSaved(without(entry.name))} />
          </li>
        ))}
      </ul>
    </div>
  );
}
