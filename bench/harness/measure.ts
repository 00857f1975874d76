import { Missing, type Suite, type Workload } from "./workload.js";

/** A figure for each round; none for a side that could not run. */
export interface Measurement {
  suite: Suite;
  workload: Workload;
  finestep: number[];
  peer: number[];
  missing?: string;
  failure?: string;
}

const WARM_UP_ROUND = -1;

/** Runs the two sides turn about, so that a change in the machine's load falls on both. */
export async function measure(suite: Suite, workload: Workload, rounds: number): Promise<Measurement> {
  const measurement: Measurement = { suite, workload, finestep: [], peer: [] };

  async function runPeer(round: number): Promise<void> {
    if (!workload.peer || measurement.missing) return;
    try {
      measurement.peer.push(await workload.peer.measure(round));
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      measurement.missing = error.message;
    }
  }

  try {
    // V8 optimises WebAssembly only once it has run. A whole process has to pay for that each time.
    if (suite.level === "kernel") await workload.finestep(WARM_UP_ROUND);
    for (let round = 0; round < Math.min(rounds, workload.mostRounds ?? rounds); round++) {
      const peerGoesFirst = round % 2 === 1;
      if (peerGoesFirst) await runPeer(round);
      measurement.finestep.push(await workload.finestep(round));
      if (!peerGoesFirst) await runPeer(round);
    }
    return measurement;
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const problem = error instanceof Missing ? { missing: message } : { failure: message };
    return { suite, workload, finestep: [], peer: [], ...problem };
  }
}
