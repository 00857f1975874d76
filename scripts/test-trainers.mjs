// Installs the wheel beside the real trainers, and tests it with them. Arguments go to pytest.
import { environment, mustRun } from "./python.mjs";

const bin = environment("trainers", "python/tests/trainers/requirements.txt");
mustRun(`${bin}/pip`, "install", "--quiet", "--force-reinstall", "--no-deps", "./python");
process.chdir("python/tests/trainers");
mustRun(`${bin}/pytest`, "--tb=short", ...process.argv.slice(2));
