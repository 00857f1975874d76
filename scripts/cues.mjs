// Measures how well labels can be guessed without search. bench/cues/score.py has the method.
import { environment, mustRun } from "./python.mjs";

const bin = environment("cues", "bench/cues/requirements.txt");
mustRun(`${bin}/python`, "bench/cues/score.py", process.execPath, ...process.argv.slice(2));
