import { checkBatch } from "../../dist/index.js";
import { timed } from "../harness/timer.js";
import type { Suite } from "../harness/workload.js";
import { randomHands } from "../inputs/game24.js";
import { game24InPython } from "../peers/python.js";
import { expectStatuses } from "../validate/expect.js";
import { handLabels } from "../validate/game24.js";

const CARDS = 4;
const HANDS = 100_000;
const PYTHON_HANDS = 300;

async function batchSpeed(round: number): Promise<number> {
  const hands = randomHands(HANDS, CARDS, round);
  const states = Int32Array.from(
    hands.flatMap((hand) => hand.split(" ").flatMap((card) => [Number(card), 1])),
  );
  const { result, seconds } = await timed(() => checkBatch({ kind: "game24", numbers: CARDS, states }));
  expectStatuses(result, handLabels(hands));
  return HANDS / seconds;
}

async function pythonSpeed(round: number): Promise<number> {
  const hands = randomHands(PYTHON_HANDS, CARDS, round);
  const { statuses, seconds } = game24InPython(hands);
  expectStatuses(statuses, handLabels(hands));
  return PYTHON_HANDS / seconds;
}

export const game24Suite: Suite = {
  name: "game24",
  level: "kernel",
  workloads: [
    {
      name: "Game of 24, four cards",
      unit: "hands/s",
      finestep: batchSpeed,
      peer: { name: "Python fractions", measure: pythonSpeed },
      target: { of: "ratio", atLeast: 1000 },
    },
  ],
};
