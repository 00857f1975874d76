/** The options of `eval`, checked and with their defaults. */
import { badOption, quote } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { isFields } from "../kinds/values.js";
import { LIMITS } from "../limits.js";
import {
  type ConvertSettings,
  convertSettings,
  type VerifySettings,
  verifySettings,
} from "../operations/settings.js";
import { share, wholeNumber } from "../options.js";
import type { FormatOptions, KeepOptions, VerifyOptions } from "../types.js";
import type { ServerSettings } from "./server.js";
import type { PythonOptions } from "./tools/python.js";
import { type ToolOptions, toolNames } from "./tools/toolbox.js";

export interface EvalOptions
  extends Omit<VerifyOptions, "task">,
    KeepOptions,
    PythonOptions,
    Pick<FormatOptions, "task" | "template"> {
  model?: string;
  baseUrl?: string;
  samples?: number;
  concurrency?: number;
  system?: string;
  temperature?: number;
  topP?: number;
  maxTokens?: number;
  extraBody?: string;
  timeout?: number;
  retries?: number;
  tools?: string[] | "all";
  maxTurns?: number;
}

export interface EvalSettings extends ToolOptions {
  model: string;
  server: ServerSettings;
  /** The fields that every request has besides `model`, `messages` and `tools`. */
  sampling: Fields;
  system: string | undefined;
  samples: number;
  concurrency: number;
  maxTurns: number;
  asking: ConvertSettings;
  judging: VerifySettings;
}

const DEFAULTS = { samples: 1, concurrency: 8, timeout: 1200, retries: 5, maxTurns: 8 };
const MAX_SECONDS = 86_400;
const OWN_FIELDS = ["model", "messages", "tools", "stream", "n"];

/** The text is never quoted back, since people put keys in addresses. */
function addressOf(text: string | undefined): URL {
  if (!text) throw badOption("baseUrl", "is needed, as in http://localhost:8000/v1; or set OPENAI_BASE_URL");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw badOption("baseUrl", "expected an address that starts with http:// or https://");
  if (url.username || url.password)
    throw badOption("baseUrl", "holds a name or a password; put the key in OPENAI_API_KEY");
  return url;
}

function keyOf(text: string | undefined): string | undefined {
  const key = text?.trim() || undefined;
  // The error for a faulty header would quote it.
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw badOption("OPENAI_API_KEY", "has a line break or another character that no key has");
}

function extraFields(text: string | undefined): Fields {
  let fields: unknown;
  try {
    fields = JSON.parse(text ?? "{}");
  } catch {
    // Reported below, with the other texts that are no object.
  }
  if (!isFields(fields)) throw badOption("extraBody", `expected a JSON object, not ${quote(text)}`);
  const own = OWN_FIELDS.find((name) => name in fields);
  if (own) throw badOption("extraBody", `cannot set ${own}, which eval decides`);
  return fields;
}

function samplingOf({ temperature, topP, maxTokens, extraBody }: EvalOptions): Fields {
  if (temperature !== undefined && !(temperature >= 0 && Number.isFinite(temperature)))
    throw badOption("temperature", `expected a number from 0 up, not ${temperature}`);
  return {
    temperature,
    top_p: share("topP", topP),
    max_tokens: wholeNumber("maxTokens", maxTokens, 1),
    ...extraFields(extraBody),
  };
}

function serverOf(options: EvalOptions, env: NodeJS.ProcessEnv): ServerSettings {
  const { timeout = DEFAULTS.timeout } = options;
  if (!(timeout > 0 && timeout <= MAX_SECONDS))
    throw badOption("timeout", `expected seconds, above 0 and up to ${MAX_SECONDS}, not ${timeout}`);
  return {
    url: addressOf(options.baseUrl ?? env.OPENAI_BASE_URL?.trim()),
    key: keyOf(env.OPENAI_API_KEY),
    timeout,
    retries: wholeNumber("retries", options.retries, 0, 100) ?? DEFAULTS.retries,
  };
}

export function evalSettings(options: EvalOptions, env: NodeJS.ProcessEnv): EvalSettings {
  const { model, system, sandbox } = options;
  if (!model) throw badOption("model", "is needed: the name by which the server knows it");
  const tools = toolNames(options.tools);
  if (options.maxTurns !== undefined && tools.length === 0) throw badOption("maxTurns", "needs --tools");
  if (sandbox !== undefined && !tools.includes("python")) throw badOption("sandbox", "needs --tools python");
  return {
    model,
    server: serverOf(options, env),
    sampling: samplingOf(options),
    system,
    samples: wholeNumber("samples", options.samples, 1, 10_000) ?? DEFAULTS.samples,
    concurrency: wholeNumber("concurrency", options.concurrency, 1, 4096) ?? DEFAULTS.concurrency,
    tools,
    sandbox,
    threads: wholeNumber("threads", options.threads, 1, LIMITS.threads),
    budget: options.budget,
    maxTurns: wholeNumber("maxTurns", options.maxTurns, 1, 1000) ?? DEFAULTS.maxTurns,
    asking: convertSettings(options, "chat"),
    judging: verifySettings({ ...options, task: undefined, map: undefined }),
  };
}
