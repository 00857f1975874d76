import type { Kind } from "../kind.js";
import { drawing } from "./drawing.js";
import { drawChain, readChain } from "./problem.js";
import { PUBLISHED, publishedText, readPublished } from "./published.js";
import { sizing } from "./sizes.js";

/** Only a fork of Reasoning Gym has this data set, so it is read and never written. */
const DATASET = "multi_step_reasoning";

export const chain: Kind = {
  name: "chain",
  recognizes: (text) => /^chain\s/.test(text),
  sizing,
  fromReasoningGym: (dataset, _metadata, item) => (dataset === DATASET ? publishedText(item) : undefined),
  series: {
    parse(text) {
      const trimmed = text.trim();
      return trimmed.startsWith(PUBLISHED) ? readPublished(trimmed) : readChain(trimmed);
    },
    drawing,
    generate: ([reveal, level, min, max, ...thresholds], pick) =>
      drawChain({ level, steps: min + pick(max - min + 1), reveals: reveal === 1, thresholds }, pick),
  },
};
