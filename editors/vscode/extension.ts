import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import type { RootChoice } from "../../engine/lsp/commands.ts";

const PICKS = "roots";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const picks = (): Record<string, string> => context.workspaceState.get(PICKS, {});

  /** In a list that can be searched, where the server could only offer a row of buttons. */
  async function askForRoot(uri: string): Promise<string | undefined> {
    const items = commands
      .executeCommand<RootChoice[]>("tdscope.listRoots", uri)
      .then((roots) =>
        roots.map(({ path, title, isCurrent }) => ({ path, label: title, description: isCurrent ? "in use" : "" })),
      );
    return (await window.showQuickPick(items, { title: "Evaluate this file through" }))?.path;
  }

  const options: LanguageClientOptions = {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "tablegen" })),
    initializationOptions: () => ({ ...workspace.getConfiguration().get<object>("tdscope"), roots: picks() }),
    middleware: {
      async executeCommand(command, args: string[], next) {
        if (command !== "tdscope.pickRoot") return next(command, args);
        const [uri] = args;
        const root = await askForRoot(uri);
        if (root === undefined) return undefined;
        await context.workspaceState.update(PICKS, {
          ...picks(),
          [own.protocol2CodeConverter.asUri(uri).fsPath]: root,
        });
        return next(command, [uri, root]);
      },
    },
  };
  const own = new LanguageClient("tdscope", "tdscope", { module: context.asAbsolutePath("dist/server.js") }, options);
  client = own;

  context.subscriptions.push(
    commands.registerTextEditorCommand("tdscope.explainHere", ({ document, selection }) => {
      void commands.executeCommand("tdscope.explain", document.uri.toString(), selection.active.line);
    }),
    commands.registerTextEditorCommand("tdscope.pickRootHere", ({ document }) => {
      void commands.executeCommand("tdscope.pickRoot", document.uri.toString());
    }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tdscope") && own.restart()),
  );
  await own.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
