import type { Call } from "../../../core/call.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { ParsedArguments } from "../../programs/arguments.ts";
import { searchOf } from "../find.ts";
import type { NestedCommand, Stream } from "../frame.ts";
import { quoted } from "../quote.ts";

const XARGS = {
  stopsAtOperand: true,
  options: `-I= -J= -i|--replace=? -a|--arg-file= -d|--delimiter= -E= -e|--eof=? -L= -l|--max-lines=? -n|--max-args=
    -P|--max-procs= -s|--max-chars= -R= -S= --process-slot-var=`,
};
const PARALLEL = {
  stopsAtOperand: true,
  options: "-j|-P|--jobs= -n|-N|--max-args= -a|--arg-file= -I= -S|--sshlogin= --joblog= --delay= --timeout= --colsep=",
};

const filled = (command: string[], mark: string, item: string): string[] =>
  command.map((word) => word.replaceAll(mark, () => item));

const itemsOf = (input: Stream | undefined, separator: RegExp): string[] =>
  (input?.text ?? UNKNOWN).split(separator).filter(Boolean);

function xargs(call: Call, input: Stream | undefined): NestedCommand[] {
  const own = new ParsedArguments(call.args, XARGS);
  if (own.operands.length === 0) return [];
  const mark = own.values("-I", "-J", "--replace")[0] ?? (own.has("--replace") ? "{}" : undefined);
  const items = itemsOf(own.has("--arg-file") ? undefined : input, mark || input?.patterns ? /\n/ : /\s+/);
  const commands = mark ? items.map((item) => filled(own.operands, mark, item)) : [[...own.operands, ...items]];
  return commands.map((words) => ({ words, drainsInput: true }));
}

function parallel(call: Call, input: Stream | undefined): NestedCommand[] {
  const own = new ParsedArguments(call.args, PARALLEL);
  if (own.has("--dry-run")) return [];
  const split = own.operands.indexOf(":::");
  const command = own.operands.slice(0, split < 0 ? undefined : split).join(" ");
  const items = split < 0 ? itemsOf(input, /\n/) : own.operands.slice(split + 1);
  const mark = own.values("-I")[0] || "{}";
  const template = command.includes(mark) ? command : `${command} ${mark}`;
  return items.map((item) => ({
    script: command ? template.replaceAll(mark, () => quoted(item)) : item,
    drainsInput: true,
  }));
}

/** The commands of programs that run one for each item: `xargs`, `parallel`, `find -exec`, `concurrently`. */
export function batchCommands(call: Call, input: Stream | undefined): NestedCommand[] | undefined {
  if (call.program === "xargs" || call.program === "gxargs") return xargs(call, input);
  if (call.program === "parallel") return parallel(call, input);
  if (call.program === "concurrently") {
    return call.operands.map((script) => ({ script: script.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") }));
  }
  if (["run-s", "run-p", "npm-run-all"].includes(call.program))
    return call.operands.map((name) => ({ script: `npm run ${name}` }));
  const search = searchOf(call);
  return search?.commands.flatMap((command) =>
    search.found.map((item) => ({ words: filled(command, "{}", item), drainsInput: true })),
  );
}
