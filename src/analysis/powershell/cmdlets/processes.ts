import { UNKNOWN } from "../../../core/unknown.ts";
import { deeper } from "../../bash/frame.ts";
import { asPath, splitWords } from "../../windows/words.ts";
import { runProgram } from "../command.ts";
import { show } from "../exposure.ts";
import { branchOf } from "../scope.ts";
import { NOTHING, newValue, UNKNOWN_VALUE, type Value } from "../value.ts";
import type { Cmdlets } from "./index.ts";
import type { Invocation } from "./invocation.ts";
import { filtered } from "./where.ts";

const processesNamed = (names: Value): Value => ({ ...names, kind: "processes" });

/** Adds the call that kills these processes: by name, by command line, or else by id. */
export function stopProcesses({ kind, items }: Value, it: Invocation): Value {
  if (kind !== "processes" && kind !== "command lines") it.run(["kill", ...items]);
  else {
    for (const pattern of items) {
      const text = pattern.replace(/^\*+|\*+$|\.exe$/gi, "").replaceAll("*", ".*");
      if (text === "") it.run(["kill", "-9", "-1"]);
      else if (kind === "command lines") it.run(["pkill", "-f", text]);
      else it.run(["pkill", ...(pattern.includes("*") ? [] : ["-x"]), text.toLowerCase()]);
    }
  }
  return NOTHING;
}

/** The processes of a WMI query, narrowed by a filter such as `Name = 'node.exe'`. */
function queried(it: Invocation): Value {
  const query = `${it.text("classname")} ${it.text("filter")}`;
  if (!/win32_process\b/i.test(query)) return UNKNOWN_VALUE;
  const conditions = [...query.matchAll(/(\w+) *(?:=|like) *(?:'([^']*)'|"([^"]*)"|(\S+))/gi)].map(
    ([, name = "", ...texts]) => ({
      property: name.toLowerCase(),
      operator: "-like",
      values: [texts.join("").replaceAll("%", "*")],
    }),
  );
  return filtered(processesNamed(newValue("*")), conditions);
}

function start(it: Invocation): Value {
  const inner = branchOf({ ...it.context, frame: deeper(it.context.frame, { parent: it.call }) });
  const [folder] = it.paths(it.get("workingdirectory"));
  if (folder) inner.frame.state.changeFolder(folder);
  const words = [asPath(it.text("filepath") || UNKNOWN), ...splitWords(it.text("argumentlist"))];
  const output = runProgram(words, it.call.text, NOTHING, undefined, inner);
  show(output, inner.frame);
  for (const call of output.calls) call.statusHidden = "background";
  return UNKNOWN_VALUE;
}

/** Cmdlets that find, start and stop processes, or the computer. */
export const PROCESS_CMDLETS: Cmdlets = {
  "Get-Process gps ps": {
    parameters: "Name|ProcessName=0 Id|PID= IncludeUserName",
    run: (it) =>
      it.get("id") ?? (it.input && !it.get("name") ? it.input : processesNamed(it.get("name") ?? newValue("*"))),
  },
  "Get-CimInstance gcim, Get-WmiObject gwmi": { parameters: "ClassName|Query=0 Filter=", run: queried },
  "Stop-Process spps kill": {
    parameters: "Id|InputObject=0 Name|ProcessName= Force PassThru",
    changes: true,
    run: (it) => {
      const names = it.get("name");
      return stopProcesses(names ? processesNamed(names) : (it.get("id") ?? it.input ?? NOTHING), it);
    },
  },
  "Remove-CimInstance, Remove-WmiObject, Invoke-CimMethod, Invoke-WmiMethod": {
    parameters: "MethodName|Name=0 InputObject=",
    changes: true,
    run: (it) => {
      const target = it.input ?? it.get("inputobject");
      return target?.kind && /^(terminate)?$/i.test(it.text("methodname")) ? stopProcesses(target, it) : UNKNOWN_VALUE;
    },
  },
  "Start-Process saps start": {
    parameters:
      "FilePath|Path=0 ArgumentList|Args=1 WorkingDirectory= Verb= Wait NoNewWindow|nnw PassThru LoadUserProfile UseNewEnvironment",
    changes: true,
    run: start,
  },
  "Stop-Computer": { parameters: "Force", changes: true, run: (it) => it.run(["shutdown", "-h", "now"]) },
  "Restart-Computer": { parameters: "Force Wait", changes: true, run: (it) => it.run(["shutdown", "-r", "now"]) },
};
