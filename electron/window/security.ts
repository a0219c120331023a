// The window shows text from any file that a user opens. So it gets our own page and nothing else.
import { readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { app, protocol, session, type WebContents } from "electron";

const SCHEME = "tdscope";
export const ORIGIN = `${SCHEME}://app/`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // CodeMirror writes its theme into a style element.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const MEDIA_TYPES: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

/** Must run before the app is ready. */
export function lockDownApp(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  // Chromium's own services do not go through the session's request filter.
  app.commandLine.appendSwitch("host-resolver-rules", "MAP * ~NOTFOUND");
  app.commandLine.appendSwitch("no-proxy-server");
  app.on("web-contents-created", (_, contents) => confine(contents));
}

export function servePage(folder: string): void {
  const { defaultSession } = session;
  protocol.handle(SCHEME, (request) => respond(folder, request.url));
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => {
    decide({ cancel: !url.startsWith(ORIGIN) && !url.startsWith("devtools://") });
  });
  defaultSession.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // It would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.on("will-download", (event) => event.preventDefault());
}

function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.on("will-frame-navigate", (event) => event.preventDefault());
  contents.on("will-attach-webview", (event) => event.preventDefault());
}

async function respond(folder: string, url: string): Promise<Response> {
  const file = join(folder, new URL(url).pathname);
  const type = MEDIA_TYPES[extname(file)];
  const body = type && file.startsWith(folder + sep) && (await readFile(file).catch(() => undefined));
  if (!type || !body) return new Response(null, { status: 404 });
  return new Response(body, { headers: { "Content-Type": type, "Content-Security-Policy": CONTENT_SECURITY_POLICY } });
}
