import "./near-misses.css";
import type { ReactNode } from "react";
import { useAnswer } from "../../state/use-answer.ts";
import { useCan } from "../../state/use-session.ts";
import { classNames } from "../../widgets/format.ts";
import { SourceLink } from "../../widgets/links.tsx";

/** For a name that no record has: the statements that could have made it, and the one that stood in the way. */
export function NearMisses({ name }: { name: string }): ReactNode {
  const { answer: misses = [], pending } = useAnswer("nearMisses", useCan("histories") ? { name } : undefined);
  if (pending) return null;
  return misses.map((statements, index) => (
    <div key={index} className="near-miss">
      <h3 className="section-title">{index === 0 ? "Nearest to making it, outermost first" : "As near"}</h3>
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
