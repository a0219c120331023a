import { Copy } from "lucide-react";
import type { ReactElement } from "react";
import type { Arguments } from "../state/use-answer.ts";
import { useBridge, useCopy, useNotify } from "../state/use-session.ts";
import { IconButton } from "./buttons.tsx";
import { sentence } from "./format.ts";

/** Copies an explanation in the words of the command line, for a code review. */
export function CopyReport({ of: subject }: { of: Arguments<"reportText"> }): ReactElement {
  return <CopyAnswer name="reportText" args={subject} label="Copy as text" />;
}

type TextQuestion = "reportText" | "changesAsMarkdown";

export function CopyAnswer<Name extends TextQuestion>({
  name,
  args,
  label,
}: {
  name: Name;
  args: Arguments<Name>;
  label: string;
}): ReactElement {
  const bridge = useBridge();
  const copy = useCopy();
  const notify = useNotify();
  const copyReport = async (): Promise<void> => {
    const reply = await bridge.ask(name, args).reply;
    if (reply.kind === "answer") copy(reply.answer);
    else if (reply.kind === "refused") notify(sentence(reply.message), "error");
  };
  return <IconButton icon={Copy} label={label} onClick={() => void copyReport()} />;
}
