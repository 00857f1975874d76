export { labelGiven, readProblems } from "./given.js";
export { probeGiven, probeNew } from "./probe.js";
