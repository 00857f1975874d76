// Loaded with `--require`, this makes real faults from outside the product. The budget of a search picks one.
const { isMainThread } = require("node:worker_threads");

const [TRAP, DIE, DIE_LATE] = [666, 667, 668];
const LATE_SEARCHES = 150_000;

if (process.env.WORKERS_CANNOT_START && !isMainThread) throw new Error("no room for a thread");

const { Instance } = WebAssembly;
WebAssembly.Instance = function (module) {
  const { exports } = new Instance(module);
  let budget;
  const sabotaged =
    (call) =>
    (...parameters) => {
      if (budget === DIE || (budget === DIE_LATE && exports.line() > LATE_SEARCHES)) process.exit(1);
      if (budget !== TRAP) return call(...parameters);
      // An instance that is used again after this gives nonsense.
      new Uint8Array(exports.memory.buffer, 0, exports.outputStart()).fill(0xff);
      return exports.countLines(2 ** 31, 2 ** 31 + 64);
    };
  this.exports = {
    ...exports,
    run: sabotaged(exports.run),
    answerLines: sabotaged(exports.answerLines),
    ask(reply, wanted, nodes) {
      budget = nodes;
      exports.ask(reply, wanted, nodes);
    },
  };
};
