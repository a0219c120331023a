import { useEffect, useEffectEvent, useRef } from "react";
import { useAmendSetup } from "../../setup/use-amend-setup.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";

interface LineOfDump {
  readonly dump: number;
  readonly line: number;
}

/** Loads a dump if another is open, and then shows one of its lines. */
export function useShowDump(): (wanted: LineOfDump) => void {
  const database = useDatabase();
  const amend = useAmendSetup(database);
  const { go, showSource } = useNavigation();
  const awaited = useRef<LineOfDump>(undefined);
  const show = ({ line }: LineOfDump): void => showSource({ file: database.setup.root, line }, { replace: true });
  const onLoad = useEffectEvent(() => {
    const wanted = awaited.current;
    if (!wanted || wanted.dump !== database.dump?.number) return;
    awaited.current = undefined;
    show(wanted);
  });
  useEffect(() => onLoad(), [database.id]);
  return (wanted) => {
    if (wanted.dump === database.dump?.number && !awaited.current) return show(wanted);
    awaited.current = wanted;
    // The same number is another node in another dump.
    go({ subject: undefined, compared: [] }, { replace: true });
    amend({ dump: wanted.dump });
  };
}
