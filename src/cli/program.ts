/** Reads the command line and runs its command. */

import { readFileSync } from "node:fs";
import { Command } from "commander";
import { printable } from "../errors.js";
import { KIND_NAMES } from "../kinds/catalog.js";
import { checkOptions } from "../options/check.js";
import { COMMANDS, type CommandSpec } from "./commands.js";
import { flagsOf } from "./options.js";

function examplesHelp(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  finestep ${example}`).join("\n")}`;
}

function addCommand(program: Command, spec: CommandSpec): void {
  const command = program.command(spec.name, { hidden: spec.summary === "" }).description(spec.summary);
  if (spec.operands) command.argument(...spec.operands);
  for (const flag of flagsOf(spec.options)) command.addOption(flag);
  command.addHelpText("after", examplesHelp(spec.examples));
  command.action(() => spec.run(command.args, checkOptions(spec.name, spec.options, command.opts())));
}

const DASHED_PROBLEM = /^-(\d+[\s,/]|[\d._*-]{15})/;

function takesValue(flag: string): boolean {
  const options = COMMANDS.flatMap((spec) => flagsOf(spec.options));
  return options.some(({ required, long, short }) => required && [long, short ?? long].includes(flag));
}

/** A problem may start with a dash, as `"-3 4 5 6"` and `--3-2-6...` do. A space keeps it from being an option. */
function shieldProblems(args: readonly string[]): string[] {
  return args.map((arg, i) => (DASHED_PROBLEM.test(arg) && !takesValue(args[i - 1]) ? ` ${arg}` : arg));
}

export async function runProgram(args: readonly string[]): Promise<void> {
  const { version, description } = JSON.parse(
    readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
  );
  const program = new Command("finestep")
    .description(`${description}.\nKinds: ${KIND_NAMES.join(", ")}.`)
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(text.replace(/^error/, "finestep").replace(/.+/g, printable)),
    })
    .addHelpText("after", examplesHelp(COMMANDS.flatMap(({ examples }) => examples.slice(0, 1))));
  // Only help and suggestions need the other commands, whose options take milliseconds to set up.
  const named = COMMANDS.filter(({ name }) => name === args[0]);
  for (const spec of named.length > 0 ? named : COMMANDS) addCommand(program, spec);
  await program.parseAsync(shieldProblems(args), { from: "user" });
}
