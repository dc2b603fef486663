import type { Call } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { byName } from "../../lib/table.ts";
import { ParsedArguments } from "../programs/arguments.ts";
import type { Frame } from "./frame.ts";

type Builtin = (call: Call, frame: Frame) => void;

const declare: Builtin = (call, { state, line }) => {
  for (const operand of call.operands) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (!name) continue;
    if (value !== undefined) state.set(name, value);
    if (call.program !== "export" && !call.has("-x")) continue;
    state.export(name);
    line.spend(16 * Object.keys(state.exported).length);
  }
};

const read: Builtin = (call, { state, input }) => {
  const parsed = new ParsedArguments(call.args, { options: "-a= -d= -i= -n= -N= -p= -t= -u=" });
  const names = [...parsed.operands, ...parsed.values("-a")];
  const line = names.length === 1 ? input?.text.split("\n", 1)[0] : undefined;
  for (const name of names) {
    state.set(name, line || UNKNOWN);
    state.setSources(name, { producers: input?.from });
  }
};

const BUILTINS = byName<Builtin>({
  cd: ({ operands: [target] }, { state }) =>
    state.changeFolder(target === undefined ? state.get("HOME") : target === "-" ? state.get("OLDPWD") : target),
  pushd: ({ operands: [target = UNKNOWN] }, { state }) => {
    state.set("DIRSTACK", [state.cwd, ...(state.list("DIRSTACK") ?? []).slice(0, 64)]);
    state.changeFolder(target.startsWith("+") ? UNKNOWN : target);
  },
  popd: (_, { state }) => {
    const [top = UNKNOWN, ...rest] = state.list("DIRSTACK") ?? [];
    state.set("DIRSTACK", rest);
    state.changeFolder(top);
  },
  "export declare typeset local readonly": declare,
  unset: (call, { state }) => {
    for (const name of call.operands) state.unset(name);
  },
  read,
  "mapfile readarray": (call, { state, input }) =>
    state.set(call.operands.at(-1) ?? "MAPFILE", input?.text.trimEnd().split("\n") ?? UNKNOWN),
  set: (call, { state }) => {
    if (call.dashes !== undefined) state.set("@", call.operands.slice(call.dashes));
  },
  shift: ({ operands: [count = "1"] }, { state }) => state.set("@", state.list("@")?.slice(Number(count)) ?? UNKNOWN),
  trap: ({ operands: [script, ...signals] }, { state }) => {
    if (script && signals.length > 0) state.traps.push(script);
  },
  "exit return break continue": (_, { state }) => {
    state.ended = true;
  },
});

/** Applies a call that only changes the shell's own state, and says whether it was one. */
export function applyBuiltin(call: Call, frame: Frame): boolean {
  const builtin = BUILTINS.get(call.program);
  builtin?.(call, frame);
  return builtin !== undefined;
}
