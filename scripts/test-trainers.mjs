// Installs the wheel beside the real trainers, and tests it with them. Arguments go to pytest.
import { environment, mustRun } from "./python.mjs";

const FOLDER = "python/tests/trainers";
const OPENENV_TESTS = "test_openenv.py";
/** Its data set and its call for rewards need none of the GPU packages that it asks for. */
const OPENRLHF = "openrlhf==0.11.2";

const words = process.argv.slice(2);
const files = words.filter((word) => /\.py(::|$)/.test(word));
const options = words.filter((word) => !files.includes(word));
const forOpenEnv = files.filter((file) => file.startsWith(OPENENV_TESTS));
const forTrainers = files.filter((file) => !forOpenEnv.includes(file));

/** @param {string} name @param {string} requirements @param {string[]} packages @param {string[]} tests */
function test(name, requirements, packages, tests) {
  const bin = environment(name, `${FOLDER}/${requirements}`);
  mustRun(`${bin}/pip`, "install", "--quiet", "--force-reinstall", "--no-deps", "./python", ...packages);
  const root = process.cwd();
  process.chdir(FOLDER);
  mustRun(`${bin}/pytest`, "--tb=short", ...options, ...tests);
  process.chdir(root);
}

if (files.length === 0 || forTrainers.length > 0)
  test("trainers", "requirements.txt", [OPENRLHF], [`--ignore=${OPENENV_TESTS}`, ...forTrainers]);
if (files.length === 0 || forOpenEnv.length > 0)
  test("openenv", "openenv-requirements.txt", [], forOpenEnv.length > 0 ? forOpenEnv : [OPENENV_TESTS]);
