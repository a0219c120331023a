import "./near-misses.css";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { classNames } from "../../widgets/format.ts";
import { SourceLink } from "../../widgets/links.tsx";

/** For a name that no record has: the statements that could have made it, and the one that stood in the way. */
export function NearMisses({ name, movesSource }: { name: string; movesSource: boolean }): ReactNode {
  const { answer: misses = [], pending } = useAnswer("nearMisses", useCan("histories") ? { name } : undefined);
  const { showSource } = useNavigation();
  const hasSource = usePlace((place) => place.source !== undefined);
  const obstacle = pending ? undefined : misses.at(0)?.find((each) => each.obstacle)?.location;
  const show = useEffectEvent(() => obstacle && movesSource && !hasSource && showSource(obstacle, { replace: true }));
  useEffect(() => void show(), [obstacle]);
  if (pending) return null;
  return misses.map((statements, index) => (
    <div key={index} className="near-miss">
      <h2 className="section-title">{index === 0 ? "Nearest to making it, outermost first" : "As near"}</h2>
      <ol aria-label="Nearest to making it">
        {statements.map(({ text, location, obstacle }, at) => (
          <li key={at} className={classNames(obstacle !== undefined && "near-miss-obstacle")}>
            <code>{text}</code> <SourceLink location={location} /> {obstacle && <p>{obstacle}</p>}
          </li>
        ))}
      </ol>
    </div>
  ));
}
