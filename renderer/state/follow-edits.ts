import type { Followed, Moves, SessionState } from "../../electron/contract.ts";
import type { Place } from "./place.ts";
import type { Services } from "./services.ts";

/**
 * An edit renumbers anonymous defs and moves lines. This tells the session where the user is, and returns the function
 * that carries the place over to an updated database.
 */
export function followEdits({ bridge, places }: Services): (session: SessionState) => void {
  let database: number | undefined;
  let told = "";
  const tell = (): void => {
    if (database === undefined) return;
    const request = { database, followed: followedIn(places.getState().place) };
    if (JSON.stringify(request) === told) return;
    told = JSON.stringify(request);
    void bridge.call("follow", request);
  };
  places.subscribe(tell);
  return (session) => {
    if (session.database?.id === database) return;
    database = session.database?.id;
    const { place, navigation } = places.getState();
    const moves = session.database?.moves;
    if (moves) navigation.carry(movedPlace(place, moves));
    tell();
  };
}

function followedIn({ subject, compared, source }: Place): Followed {
  const defs = subject?.kind === "def" ? [subject.name, ...compared] : compared;
  return { defs, source: source && { file: source.file, line: source.line } };
}

export function movedPlace(place: Place, { names, source: moved }: Moves): Place {
  const renamed = new Map<unknown, string>(names);
  const rename = <Part>(part: Part): Part =>
    part && names.length > 0 ? JSON.parse(JSON.stringify(part), (_, value) => renamed.get(value) ?? value) : part;
  let { source } = place;
  if (source && source.file === moved?.file && source.line === moved.line) {
    const endLine = source.endLine && source.endLine + moved.newLine - moved.line;
    source = { ...source, line: moved.newLine, ...(endLine && { endLine }) };
  }
  const { subject, compared, details } = place;
  return { ...place, source, subject: rename(subject), compared: rename(compared), details: rename(details) };
}
