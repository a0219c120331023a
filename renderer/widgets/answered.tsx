import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { AnswerState } from "../state/use-answer.ts";
import { Button } from "./buttons.tsx";
import { EmptyState } from "./empty-state.tsx";
import { sentence } from "./format.ts";
import { Progress } from "./progress.tsx";

interface AnsweredProps<Answer> {
  readonly asked: AnswerState<Answer>;
  /** What the wait is for, such as "Finding references". */
  readonly label?: string;
  readonly children: (answer: Answer) => ReactNode;
}

/** Shows the answer, or in its place the progress, the error, or a way to ask again after a cancel. */
export function Answered<Answer>({ asked, label = "Working", children }: AnsweredProps<Answer>): ReactNode {
  const { answer, error, pending, progress, cancelled, cancel, retry } = asked;
  if (error !== undefined) return <EmptyState icon={CircleAlert} title={sentence(error)} />;
  if (cancelled) return <EmptyState title="Cancelled" actions={<Button onClick={retry}>Start again</Button>} />;
  if (pending && (answer === undefined || progress !== undefined)) {
    return <Progress label={label} fraction={progress} onCancel={progress === undefined ? undefined : cancel} />;
  }
  return answer === undefined ? null : children(answer);
}
