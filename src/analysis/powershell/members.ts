import { UNKNOWN } from "../../core/unknown.ts";
import { byName, entryOf } from "../../lib/table.ts";
import { newCall } from "../bash/new-call.ts";
import { getVariable, setVariable } from "../windows/environment.ts";
import { Invocation } from "./cmdlets/invocation.ts";
import { stopProcesses } from "./cmdlets/processes.ts";
import { narrowed } from "./cmdlets/where.ts";
import { environmentValue, evaluate } from "./evaluate.ts";
import { show } from "./exposure.ts";
import { parsePowerShell } from "./parse-statements.ts";
import { runForEach } from "./run.ts";
import type { Context } from "./scope.ts";
import type { Expression } from "./syntax.ts";
import { combined, derived, isFalse, NOTHING, newValue, split, textOf, UNKNOWN_VALUE, type Value } from "./value.ts";

/** `start` adds the call to the line, for a method that does something. */
type Method = (args: Value[], start: () => Invocation, context: Context) => Value;

const posix =
  (...words: string[]): Method =>
  (args, start) => {
    const it = start();
    return it.run([...words, ...args.slice(0, /^(cp|mv)$/.test(words[0] ?? "") ? 2 : 1).flatMap(it.paths)]);
  };
const write =
  (append: boolean): Method =>
  ([path = UNKNOWN_VALUE, content = NOTHING], start) =>
    start().write(path, content, append);
const removeFolder: Method = (args, ...rest) =>
  (args[1] && !isFalse(args[1]) ? posix("rm", "-r") : posix("rmdir"))(args, ...rest);
const download: Method = ([url, file], start) => {
  const it = start();
  return it.run(["curl", textOf(url), ...(file ? ["-o", ...it.paths(file)] : [])]);
};

const SPECIAL_FOLDERS: Record<string, string> = {
  userprofile: "",
  desktop: "/Desktop",
  mydocuments: "/Documents",
  personal: "/Documents",
  mypictures: "/Pictures",
  applicationdata: "/AppData/Roaming",
  localapplicationdata: "/AppData/Local",
};

/** The static methods of .NET that use files or the environment. */
const STATIC_METHODS = byName<Method>({
  "[io.file]readalltext [io.file]readalllines [io.file]readallbytes [io.file]readlines": posix("cat"),
  "[io.file]writealltext [io.file]writealllines [io.file]writeallbytes": write(false),
  "[io.file]appendalltext [io.file]appendalllines": write(true),
  "[io.file]delete": posix("rm"),
  "[io.file]copy": posix("cp"),
  "[io.file]move [io.directory]move": posix("mv"),
  "[io.directory]delete": removeFolder,
  "[io.directoryinfo]new [io.fileinfo]new": ([path = UNKNOWN_VALUE]) => ({ ...path, kind: "files" }),
  "[io.path]combine [io.path]join": (args) => newValue(args.map(textOf).join("/")),
  "[io.path]getfullpath": ([path = UNKNOWN_VALUE]) => path,
  "[io.path]gettemppath": (_, __, { frame }) => newValue(`${getVariable(frame.state, "TEMP")}/`),
  "[io.path]gettempfilename": (_, start) => start().run(["mktemp"]),
  // Only that the name is new, and never empty, matters.
  "[io.path]getrandomfilename [guid]newguid": () => newValue(`new-${UNKNOWN}`),
  "[environment]getenvironmentvariable": ([name], _, context) => environmentValue(textOf(name), context),
  "[environment]getenvironmentvariables": () => ({ ...newValue("*"), kind: "variables" }),
  "[environment]setenvironmentvariable": ([name, value], _, { frame }) => {
    setVariable(frame.state, textOf(name), textOf(value));
    return NOTHING;
  },
  "[environment]getfolderpath": ([name], _, { frame }) =>
    newValue(frame.state.get("HOME") + (entryOf(SPECIAL_FOLDERS, textOf(name).toLowerCase()) ?? `/${UNKNOWN}`)),
  "[string]isnullorempty [string]isnullorwhitespace": () => UNKNOWN_VALUE,
  "[console]write [console]writeline": (args, _, { frame }) => {
    show(combined(args), frame);
    return NOTHING;
  },
  "[scriptblock]create": ([code = NOTHING]) => ({
    ...derived([UNKNOWN], code),
    block: parsePowerShell(textOf(code)).script,
  }),
});

/** Methods that mean the same on whichever object they are called. */
const METHODS = byName<Method>({
  "downloadstring downloadfile": download,
  "deletefolder deletedirectory": posix("rm", "-r"),
  deletefile: posix("rm"),
});

/** These give next to nothing of a value away. */
const SUMMARIES =
  /^(length|count|contains(key)?|(starts|ends)with|(last)?indexof|equals|substring|gettype|keys?|name|linenumber|filename|exists)$/;
/** These stand for the same file, process or text. */
const IDENTITIES = /^(fullname|pspath|path|providerpath|tostring|trim|id|processid|source)$/;

/** A property that needs no code to be read, as in `$file.FullName` or `Select-Object -ExpandProperty FullName`. */
export function propertyOf(target: Value, name: string): Value {
  if (target.table?.has(name)) return target.table.get(name) as Value;
  if (target.kind === "processes" && /name$/.test(name)) return newValue(...target.items);
  if (target.kind === "files" && name === "name") {
    // The name of what a search found says nothing of its folder.
    return newValue(...target.items.map((path) => path.replace(/^.*\//, "").replace(/^\*\*$/, UNKNOWN)));
  }
  if (IDENTITIES.test(name)) return target;
  return SUMMARIES.test(name) ? UNKNOWN_VALUE : derived([UNKNOWN], target);
}

/** The value of a property or a method call. */
export function memberOf(member: Extract<Expression, { type: "member" }>, context: Context): Value {
  const target = evaluate(member.target, context);
  const name = textOf(evaluate(member.name, context)).toLowerCase();
  const args = member.args?.map((each) => evaluate(each, context));
  if (!args) return propertyOf(target, name);

  const start = (): Invocation => new Invocation(newCall([""], member.source, context.frame), NOTHING, context);
  const [first = NOTHING] = args;
  const method = STATIC_METHODS.get(textOf(target) + name) ?? METHODS.get(name);
  if (method) return method(args, start, context);
  if (name === "delete" && target.kind === "files") {
    return (isFalse(first) ? posix("rm") : posix("rm", "-r"))([target], start, context);
  }
  if (/^(kill|terminate)$/.test(name)) return stopProcesses(target, start());
  if (name === "split") return split(target, first);
  if (name === "invoke" && target.block) return runForEach(target.block, UNKNOWN_VALUE, context);
  if (name === "foreach" && first.block) return runForEach(first.block, target, context);
  if (name === "where" && first.block) return narrowed(target, first.block, context);
  const result = propertyOf(target, name);
  return result === target || SUMMARIES.test(name) ? result : derived([UNKNOWN], target, ...args);
}
