/** `verify`: a verdict for each reply of a rollout. */
import { badRow } from "../../errors.js";
import type { PuzzleRecord } from "../../formats/record.js";
import { afterReasoning, type Reply, repliesOf } from "../../replies/reply.js";
import type { Task, Verdict } from "../../types.js";
import { type ChunkResult, type ChunkTask, Lines } from "../lines.js";
import { Scene } from "../scene.js";
import type { VerifySettings } from "../settings.js";
import { checkJudge, type Judge, type Judgement, solveJudge, transitionJudge } from "./answers.js";
import { judgeTrace } from "./trace.js";

/** Of every task, so that a kept column has one name in a file that mixes them. */
const COLUMNS = [
  ...["sample", "kind", "task", "correct", "reward", "reason", "answer", "well_formed"],
  ...["solvable", "keeps_solvable", "steps", "first_illegal", "first_dead_end"],
];

const JUDGES: Record<Task, (scene: Scene, requireProgress: boolean) => Judge> = {
  solve: solveJudge,
  check: checkJudge,
  transition: transitionJudge,
  trace: (scene) => (text) => judgeTrace(scene, text),
};

function taskOf(scene: Scene, settings: VerifySettings): Task {
  const task = scene.task ?? settings.task;
  if (task !== undefined || !scene.hasState) return task ?? "solve";
  throw badRow("task", "is missing, and a row with a state needs one; add the column or give --task");
}

/** A trace runs through all the model's turns. Any other answer is in the last turn that has one. */
function judgeReply({ turns, hitLimit }: Reply, task: Task, judge: Judge, thinking: boolean): Judgement {
  const texts = turns.map((turn) => afterReasoning(turn, thinking));
  if (texts.length > 0 && texts[texts.length - 1] === undefined) return { ...judge(""), reason: "truncated" };
  let judgement = judge((task === "trace" ? texts.join("\n") : texts.pop()) ?? "");
  while (task !== "trace" && judgement.reason === "no_answer" && texts.length > 0)
    judgement = judge(texts.pop() ?? "");
  // What happens to end a reply that was cut short is no answer.
  const unfinished = task === "trace" ? /^(no_answer|incomplete)$/.test(judgement.reason) : !judgement.marked;
  return hitLimit && unfinished && judgement.reason !== "ok"
    ? { ...judgement, reason: "truncated" }
    : judgement;
}

/** One verdict, or a list of them for a row with `completions`. */
export function verifyRecord(record: PuzzleRecord, settings: VerifySettings): Verdict | Verdict[] {
  const { replies, isList } = repliesOf(record.fields);
  const scene = new Scene(record, settings);
  const task = taskOf(scene, settings);
  const judge = JUDGES[task](scene, settings.requireProgress);
  const verdicts = replies.map((reply): Verdict => {
    scene.renewBudget();
    const { reason, answer, marked, more } = judgeReply(reply, task, judge, settings.thinking);
    const correct = reason === "budget" ? null : reason === "ok";
    const reward = correct === null ? null : correct && (marked || !settings.strict) ? 1 : 0;
    const verdict: Verdict = {
      kind: scene.kind.name,
      task,
      correct,
      reward,
      reason,
      answer,
      well_formed: marked,
    };
    return more ? Object.assign(verdict, more) : verdict;
  });
  return isList ? verdicts.map((verdict, sample) => ({ sample, ...verdict })) : verdicts[0];
}

export function verifyChunk({ chunk, settings }: ChunkTask<VerifySettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  while (lines.hasMore) {
    lines.handleNext(COLUMNS, (line) => {
      const verdicts = verifyRecord(line.record, settings);
      for (const verdict of Array.isArray(verdicts) ? verdicts : [verdicts])
        lines.output.addRow(line.answer(verdict, COLUMNS));
    });
  }
  return lines.finish();
}
