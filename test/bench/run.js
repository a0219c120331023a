// `npm run bench`. Node 20 runs no TypeScript, so Vite loads the harness. What it times is always the built bundle.
import { join } from "node:path";
import { createServer } from "vite";

const server = await createServer({
  configFile: false,
  logLevel: "warn",
  server: { middlewareMode: true, watch: null, ws: false },
  optimizeDeps: { noDiscovery: true },
});
try {
  const { main } = await server.ssrLoadModule(join(import.meta.dirname, "main.ts"));
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
} finally {
  await server.close();
}
// Also ends the display, if the rows in the app had to start one.
process.exit();
