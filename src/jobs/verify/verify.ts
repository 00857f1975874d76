/** `verify`: a verdict for each reply of a rollout. */
import { badRow } from "../../errors.js";
import { type PuzzleRecord, searchRecord } from "../../formats/record.js";
import type { AnyKind } from "../../kinds/registry.js";
import { afterReasoning, type Reply, repliesOf } from "../../replies/reply.js";
import type { Task, Verdict } from "../../types.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "../lines.js";
import { Scene } from "../scene.js";
import type { VerifySettings } from "../settings.js";
import { requireSolve, stepRowOf } from "../step-row.js";
import { checkJudge, type Judge, type Judgement, solveJudge, transitionJudge } from "./answers.js";
import { stepsJudge } from "./steps.js";
import { judgeTrace } from "./trace.js";

/** Of every task, so that a kept column has one name in a file that mixes them. */
export const VERDICT_COLUMNS = [
  ...["sample", "kind", "task", "correct", "reward", "reason", "answer", "well_formed"],
  ...["solvable", "keeps_solvable", "steps", "first_illegal", "first_dead_end", "first_wrong", "chain_steps"],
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
  let turn = turns.length - 1;
  const last = turn < 0 ? "" : afterReasoning(turns[turn], thinking);
  if (last === undefined) return { ...judge(""), reason: "truncated" };
  let judgement = judge(
    task === "trace" ? turns.map((each) => afterReasoning(each, thinking)).join("\n") : last,
  );
  while (task !== "trace" && judgement.reason === "no_answer" && --turn >= 0)
    judgement = judge(afterReasoning(turns[turn], thinking) ?? "");
  if (!hitLimit) return judgement;
  // What happens to end a reply that was cut short is no answer.
  const unfinished =
    /^(no_answer|incomplete)$/.test(judgement.reason) || (task !== "trace" && !judgement.marked);
  return unfinished && judgement.reason !== "ok" ? { ...judgement, reason: "truncated" } : judgement;
}

/** A row's task and judge, and its scene if it has a search. */
function judgeOf(
  record: PuzzleRecord<AnyKind>,
  settings: VerifySettings,
): { task: Task; judge: Judge; scene?: Scene } {
  const row = stepRowOf(record);
  if (row) {
    requireSolve(row.kind, row.fields.task ?? settings.task);
    return { task: "solve", judge: stepsJudge(row.steps) };
  }
  const scene = new Scene(searchRecord(record), settings);
  const task = taskOf(scene, settings);
  return { task, judge: JUDGES[task](scene, settings.requireProgress), scene };
}

/** One verdict, or a list of them for a row with `completions`. */
export function verifyRecord(record: PuzzleRecord<AnyKind>, settings: VerifySettings): Verdict | Verdict[] {
  const { replies, isList } = repliesOf(record.fields);
  const { task, judge, scene } = judgeOf(record, settings);
  const verdictOf = (reply: Reply): Verdict => {
    scene?.renewBudget();
    const { reason, answer, marked, more } = judgeReply(reply, task, judge, settings.thinking);
    const correct = reason === "budget" ? null : reason === "ok";
    const reward = correct === null ? null : correct && (marked || !settings.strict) ? 1 : 0;
    const verdict: Verdict = {
      kind: record.kind.name,
      task,
      correct,
      reward,
      reason,
      answer,
      well_formed: marked,
    };
    return more ? Object.assign(verdict, more) : verdict;
  };
  return isList ? replies.map((reply, sample) => ({ sample, ...verdictOf(reply) })) : verdictOf(replies[0]);
}

/** As `JSON.stringify` gives them, in a third of its time. */
function membersOf(verdict: Verdict): string {
  if (verdict.task !== "solve" || verdict.sample !== undefined || verdict.chain_steps !== undefined)
    return JSON.stringify(verdict).slice(1, -1);
  const { kind, correct, reward, reason, answer, well_formed } = verdict;
  const outcome =
    reward === 0 && !correct ? '"correct":false,"reward":0' : `"correct":${correct},"reward":${reward}`;
  const form = well_formed ? ',"well_formed":true' : ',"well_formed":false';
  return `"kind":"${kind}","task":"solve",${outcome},"reason":"${reason}","answer":${JSON.stringify(answer)}${form}`;
}

export function verifyChunk({ chunk, settings }: ChunkTask<VerifySettings>): ChunkResult {
  const lines = new Lines(chunk, settings);
  const handle = (line: Line): void => {
    const verdicts = verifyRecord(line.anyRecord, settings);
    for (const verdict of Array.isArray(verdicts) ? verdicts : [verdicts])
      lines.output.addRow(`${line.head},${membersOf(verdict)}${line.tail(VERDICT_COLUMNS)}`);
  };
  while (lines.hasMore) lines.handleNext(VERDICT_COLUMNS, handle);
  return lines.finish();
}
