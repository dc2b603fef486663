import { isKnown, UNKNOWN } from "../../../core/unknown.ts";
import { deeper } from "../../bash/frame.ts";
import { show } from "../exposure.ts";
import { propertyOf } from "../members.ts";
import { parseScript, runBlock, runForEach, runStatements } from "../run.ts";
import { branchOf } from "../scope.ts";
import { combined, derived, NOTHING, textOf, UNKNOWN_VALUE, type Value } from "../value.ts";
import type { Cmdlets } from "./index.ts";
import type { Invocation } from "./invocation.ts";
import { stopProcesses } from "./processes.ts";
import { filtered, narrowed, SOME_CONDITION } from "./where.ts";

/** What a cmdlet is to work on: its pipeline's items, or else its arguments. */
const subject = (it: Invocation): Value => it.input ?? it.get("inputobject") ?? combined(it.positional);

function forEach(it: Invocation): Value {
  const input = it.input ?? UNKNOWN_VALUE;
  const run = (value: Value): Value => {
    if (value.block) return runForEach(value.block, input, it.context);
    const member = textOf(value).toLowerCase();
    return member === "kill" ? stopProcesses(input, it) : propertyOf(input, member);
  };
  return combined([...it.positional, ...["begin", "process", "end"].flatMap((name) => it.get(name) ?? [])].map(run));
}

function where(it: Invocation): Value {
  const input = it.input ?? NOTHING;
  const block = it.get("property")?.block;
  if (block) return narrowed(input, block, it.context);
  const [operator = "", value = NOTHING] = [...it.named].find(([name]) => name !== "property") ?? [];
  return filtered(input, [
    { property: it.text("property").toLowerCase(), operator: `-${operator}`, values: value.items },
  ]);
}

function select(it: Invocation): Value {
  const takesSome = ["first", "last", "skip", "skiplast", "index"].some((name) => it.get(name));
  const input = takesSome ? filtered(subject(it), [SOME_CONDITION]) : subject(it);
  if (it.get("expandproperty")) return propertyOf(input, it.text("expandproperty").toLowerCase());
  const properties = it.get("property")?.items ?? [];
  const showsNames =
    properties.length > 0 && properties.every((name) => /^(name|key|filename|path|linenumber)$/i.test(name));
  return showsNames && input.kind !== "files" && input.kind !== "processes" ? UNKNOWN_VALUE : input;
}

function invokeExpression(it: Invocation): Value {
  const code = it.get("command") ?? it.input ?? NOTHING;
  const text = code.items.join("\n");
  Object.assign(it.call, { runsInput: !isKnown(text), inputs: code.calls });
  const { frame, scope } = it.context;
  return runStatements(parseScript(text, it.context).body, { frame: deeper(frame, { parent: it.call }), scope });
}

function invokeCommand(it: Invocation): Value {
  const block = it.get("scriptblock")?.block ?? it.positional.find((value) => value.block)?.block;
  const isElsewhere = it.get("computername") !== undefined || it.positional.some((value) => !value.block);
  const args = { named: new Map(), positional: (it.get("argumentlist")?.items ?? []).map((item) => derived([item])) };
  const context = branchOf(it.context, { parent: it.call, remote: it.context.frame.remote || isElsewhere });
  return block ? runBlock(block, args, context) : UNKNOWN_VALUE;
}

/** Cmdlets that pass values along, show them, or run code. */
export const PIPELINE_CMDLETS: Cmdlets = {
  "ForEach-Object foreach %": { parameters: "Process|Parallel|MemberName= Begin= End= ThrottleLimit=", run: forEach },
  "Where-Object where ?": { parameters: "Property|FilterScript=0", run: where },
  "Select-Object select": {
    parameters: "Property=0 ExpandProperty= First= Last= Skip= SkipLast= Index= Unique Wait",
    run: select,
  },
  "Format-Table ft, Format-List fl, Format-Wide fw": {
    parameters: "Property=0 AutoSize Wrap HideTableHeaders Force",
    run: select,
  },
  "Sort-Object sort, Get-Unique gu, Out-String": {
    parameters: "Descending Unique CaseSensitive Stream",
    run: (it) => it.input ?? NOTHING,
  },
  "Write-Output echo write": { parameters: "InputObject= NoEnumerate", run: subject },
  "ConvertTo-Json, ConvertFrom-Json, ConvertTo-Csv, ConvertFrom-Csv, ConvertFrom-StringData, Group-Object group, Join-String, Compare-Object compare diff":
    {
      parameters: "InputObject|StringData|ReferenceObject= Compress AsHashtable NoTypeInformation IncludeEqual",
      run: (it) => derived([UNKNOWN], it.input ?? NOTHING, ...it.positional, ...it.named.values()),
    },
  "Write-Host, Out-Host oh, Out-Default, Write-Warning, Write-Error, Write-Verbose, Write-Information": {
    parameters: "InputObject|Object|Message|MessageData= ForegroundColor= BackgroundColor= Separator= NoNewline Paging",
    run: (it) => {
      show(subject(it), it.context.frame);
      return NOTHING;
    },
  },
  "Out-Null": { parameters: "", run: () => NOTHING },
  "Measure-Object measure, Get-Member gm, Get-FileHash, ConvertTo-SecureString": {
    parameters: "",
    run: () => UNKNOWN_VALUE,
  },
  "Set-Variable sv set, New-Variable nv": {
    parameters: "Name=0 Value=1 Force",
    run: (it) => {
      it.context.scope.set(it.text("name"), it.get("value") ?? it.input ?? NOTHING);
      return NOTHING;
    },
  },
  "Set-Alias sal, New-Alias nal": {
    parameters: "Name=0 Value=1 Force",
    run: (it) => {
      it.context.scope.set(`alias:${it.text("name")}`, it.get("value") ?? UNKNOWN_VALUE);
      return NOTHING;
    },
  },
  "Get-Command gcm": { parameters: "Name=0", run: (it) => it.get("name") ?? UNKNOWN_VALUE },
  "Invoke-Expression iex": { parameters: "Command=0", run: invokeExpression },
  "Invoke-Command icm": {
    parameters:
      "ScriptBlock= ComputerName|Cn|HostName|Session|VMName|ContainerId= ArgumentList|Args= AsJob NoNewScope UseSSL",
    run: invokeCommand,
  },
};
