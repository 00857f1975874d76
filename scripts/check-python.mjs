// Lints all the Python, and checks the types of its source.
import { environment, mustRun } from "./python.mjs";

const bin = environment("checks", "scripts/checks-requirements.txt");
mustRun(`${bin}/ruff`, "check");
mustRun(`${bin}/ruff`, "format", "--check");
mustRun(`${bin}/mypy`);
