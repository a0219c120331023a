import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import type { AnswerOf, ArgumentsOf } from "../../engine/inspect/question.ts";
import type { QuestionName, Questions } from "../../engine/inspect/questions.ts";
import { useBridge, useSession } from "./use-session.ts";

export type Arguments<Name extends QuestionName> = ArgumentsOf<Questions[Name]>;
export type Answer<Name extends QuestionName> = AnswerOf<Questions[Name]>;

export interface Asked<Result, Args = unknown> {
  /** While `pending`, this is still the answer to the last arguments, so that a view does not flicker. */
  readonly answer: Result | undefined;
  /** The arguments that `answer` is for. */
  readonly answered: Args | undefined;
  readonly error: string | undefined;
  readonly pending: boolean;
  /** From 0 to 1, once a question has turned out to be slow. */
  readonly progress: number | undefined;
  readonly cancelled: boolean;
  cancel(): void;
  retry(): void;
}

export interface AnswerOptions {
  /** Asks another database than the one on show. */
  readonly database?: number;
  /** Asks again when this changes. */
  readonly version?: string | number;
}

interface Outcome<Result, Args> {
  readonly request: string;
  readonly answer?: Result;
  readonly answered?: Args;
  readonly error?: string;
  readonly cancelled?: boolean;
}

/**
 * Asks a question, and again whenever its arguments or the database change. A request that is overtaken is cancelled,
 * and its reply dropped. Without arguments, it asks nothing.
 */
export function useAnswer<Name extends QuestionName>(
  name: Name,
  args: Arguments<Name> | undefined,
  options: AnswerOptions = {},
): Asked<Answer<Name>, Arguments<Name>> {
  const bridge = useBridge();
  const shown = useSession((session) => session.database?.id);
  const database = options.database ?? shown;
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Answer<Name>, Arguments<Name>>>();
  const [progress, setProgress] = useState<{ request: string; fraction: number }>();
  const stop = useRef<() => void>(undefined);
  const isIdle = args === undefined || database === undefined;
  const request = isIdle ? undefined : JSON.stringify([name, args, database, options.version, attempt]);

  const ask = useEffectEvent((request: string) => {
    let isWanted = true;
    const onProgress = (fraction: number): void => void (isWanted && setProgress({ request, fraction }));
    const asked = bridge.ask(name, args!, { database, onProgress });
    const drop = (): void => {
      if (isWanted) asked.cancel();
      isWanted = false;
    };
    stop.current = () => {
      if (isWanted) setOutcome({ request, cancelled: true });
      drop();
    };
    void asked.reply.then((reply) => {
      if (!isWanted) return;
      isWanted = false;
      setProgress(undefined);
      if (reply.kind === "answer") setOutcome({ request, answer: reply.answer, answered: args });
      else if (reply.kind === "refused") setOutcome({ request, error: reply.message });
      // Otherwise the database was replaced, and its successor is about to be asked.
    });
    return drop;
  });
  useEffect(() => (request === undefined ? undefined : ask(request)), [request]);

  const isCurrent = outcome !== undefined && outcome.request === request;
  const pending = !isIdle && !isCurrent;
  return {
    answer: isIdle ? undefined : outcome?.answer,
    answered: isIdle ? undefined : outcome?.answered,
    error: isCurrent ? outcome.error : undefined,
    pending,
    progress: pending && progress && progress.request === request ? progress.fraction : undefined,
    cancelled: isCurrent && outcome.cancelled === true,
    cancel: useCallback(() => stop.current?.(), []),
    retry: useCallback(() => setAttempt((count) => count + 1), []),
  };
}
