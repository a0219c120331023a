import { useCallback, useEffect, useRef, useSyncExternalStore } from "react";
import type { AnswerOf, ArgumentsOf } from "../../engine/inspect/question.ts";
import type { QuestionName, Questions } from "../../engine/questions.ts";
import type { Outcome, Request } from "./asker.ts";
import { useServices } from "./services.ts";
import { useSession } from "./use-session.ts";

export type Arguments<Name extends QuestionName> = ArgumentsOf<Questions[Name]>;
export type Answer<Name extends QuestionName> = AnswerOf<Questions[Name]>;

export interface AnswerState<Result, Args = unknown> {
  /** While `pending`, this is still the answer to the last arguments, so that a view does not flicker. */
  readonly answer: Result | undefined;
  /** The arguments that `answer` is for. */
  readonly answered: Args | undefined;
  readonly error: string | undefined;
  readonly pending: boolean;
  /** The same question is being put to an updated database. Until then the old outcome stands, and is not `pending`. */
  readonly isOutdated: boolean;
  /** From 0 to 1, once a question has turned out to be slow. */
  readonly progress: number | undefined;
  readonly cancelled: boolean;
  cancel(): void;
  retry(): void;
}

export interface AnswerOptions {
  /** Asks again when this changes. */
  readonly version?: string | number;
}

/**
 * Asks a question, and again whenever its arguments or the database change. A request that is overtaken is cancelled,
 * and its reply dropped. Without arguments, it asks nothing.
 */
export function useAnswer<Name extends QuestionName>(
  name: Name,
  args: Arguments<Name> | undefined,
  { version }: AnswerOptions = {},
): AnswerState<Answer<Name>, Arguments<Name>> {
  const { asker } = useServices();
  const database = useSession((session) => session.database?.id);
  const isIdle = args === undefined || database === undefined;
  const key = isIdle ? "" : JSON.stringify({ name, args, database, version } satisfies Request);
  const watch = useCallback((watcher: () => void) => (key === "" ? () => {} : asker.watch(key, watcher)), [asker, key]);
  const fresh = useSyncExternalStore(watch, () => asker.outcomeOf(key));

  const question = isIdle ? "" : JSON.stringify([name, args, version]);
  const last = useRef<{ outcome: Outcome; question: string; key: string }>(undefined);
  useEffect(() => {
    if (fresh?.reply) last.current = { outcome: fresh, question, key };
  }, [fresh, question, key]);
  const isOutdated =
    !fresh?.reply &&
    last.current?.question === question &&
    last.current.key !== key &&
    last.current.outcome.reply?.kind !== "cancelled";
  const outcome = isOutdated ? last.current?.outcome : fresh;
  const latest = outcome?.reply || isIdle ? outcome : last.current?.outcome;
  const answer = latest?.reply?.kind === "answer" ? (latest.reply.answer as Answer<Name>) : undefined;
  return {
    answer,
    answered: latest?.reply?.kind === "answer" ? (latest.args as Arguments<Name>) : undefined,
    error: outcome?.reply?.kind === "refused" ? outcome.reply.message : undefined,
    pending: !isIdle && !outcome?.reply,
    isOutdated,
    progress: outcome?.progress,
    cancelled: outcome?.reply?.kind === "cancelled",
    cancel: useCallback(() => asker.cancel(key), [asker, key]),
    retry: useCallback(() => asker.retry(key), [asker, key]),
  };
}
