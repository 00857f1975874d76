import { itPassesInPython } from "../support/python.js";

itPassesInPython("test_rewards");
