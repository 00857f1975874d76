/** The floor for a command that reads JSON Lines: one thread reads a file and parses each row. Prints their number. */
import { createReadStream } from "node:fs";

let rows = 0;
let unfinished = "";
for await (const block of createReadStream(process.argv[2], { encoding: "utf8" })) {
  const lines = (unfinished + block).split("\n");
  unfinished = lines.pop() as string;
  for (const line of lines) if (JSON.parse(line) !== null) rows++;
}
console.log(rows);
