/** Asks a stand-in server through `eval`'s own client. */
import { Server } from "../../dist/eval/server.js";
import { evalSettings } from "../../dist/eval/settings.js";

export const KEY = "sk-0123456789abcdefghijklmnop";

/** One request, without the cost of a process. */
export function ask(baseUrl: string, options = {}, request = {}): Promise<unknown> {
  const { server } = evalSettings({ model: "m", baseUrl, ...options }, { OPENAI_API_KEY: KEY });
  const body = { model: "m", messages: [{ role: "user", content: "a" }], ...request };
  return new Server(server, () => undefined).ask(body, new AbortController().signal);
}
