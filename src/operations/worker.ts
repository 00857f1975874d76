/** What each thread of the pool runs. */
import { taskHandler } from "../pool/handler.js";
import { findTask } from "./tasks.js";

export default taskHandler(findTask);
