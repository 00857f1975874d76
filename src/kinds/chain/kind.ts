import { badOption } from "../../errors.js";
import type { StepKind } from "../step-kind.js";

function notYet(): never {
  throw badOption("kind", "chains are not built yet");
}

export const chain: StepKind = {
  name: "chain",
  claims: () => false,
  parse: notYet,
  fromReasoningGym: () => undefined,
  shape: notYet,
  lengths: notYet,
  generate: notYet,
};
