/** Every operation that gives rows, a line each. */
export { annotate } from "./annotate/index.js";
export { check } from "./check/index.js";
export { convert } from "./convert/index.js";
export { generate } from "./generate/index.js";
export { label } from "./label/index.js";
export { levels } from "./levels/index.js";
export { moves } from "./moves/index.js";
export { prompt } from "./prompt/index.js";
export { solve } from "./solve/index.js";
export { step } from "./step/index.js";
export { tree } from "./tree/index.js";
export { verify } from "./verify/index.js";
