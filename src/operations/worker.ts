/** What each thread of the pool runs. */
import { taskHandler } from "../pool/handler.js";
import { TASKS_BY_NAME } from "./tasks.js";

export default taskHandler(TASKS_BY_NAME);
