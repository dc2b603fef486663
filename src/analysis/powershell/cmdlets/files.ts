import { UNKNOWN } from "../../../core/unknown.ts";
import type { DraftCall } from "../../bash/frame.ts";
import { setVariable } from "../../windows/environment.ts";
import { searched } from "../exposure.ts";
import { FILTERS, PATH } from "../parameters.ts";
import { derived, NOTHING, newValue, UNKNOWN_VALUE, type Value } from "../value.ts";
import type { Cmdlets } from "./index.ts";
import type { Invocation } from "./invocation.ts";
import { environmentNames, listed, namePatterns } from "./paths.ts";

const content = (it: Invocation): Value => it.get("value") ?? it.input ?? NOTHING;

/** The paths, or the entries among them that `-Filter` and `-Include` pick. */
const picked = (it: Invocation): string[] => (namePatterns(it).length > 0 ? listed(it.targets, it) : it.targets);

function setVariables(it: Invocation, text: string): void {
  for (const name of environmentNames(it)) setVariable(it.context.frame.state, name, text);
}

function remove(it: Invocation): Value {
  setVariables(it, "");
  const paths = picked(it);
  if (paths.length > 0) it.run(["rm", ...(it.has("recurse") ? ["-r"] : []), ...paths]);
  return NOTHING;
}

function transfer(it: Invocation, words: string[]): Value {
  const [destination = "."] = it.paths(it.get("destination"));
  it.run([...words, ...picked(it), destination]);
  return NOTHING;
}

function create(it: Invocation): Value {
  const name = it.get("name");
  const paths = name
    ? it.paths(it.get("path") ?? newValue(".")).map((folder) => `${folder}/${it.paths(name)[0]}`)
    : it.paths(it.get("path"));
  const type = it.call.program === "mkdir" ? "d" : it.text("itemtype").toLowerCase();
  if (type.startsWith("d")) it.run(["mkdir", "-p", ...paths]);
  else if (/^[sjh]/.test(type)) it.run(["ln", it.has("force") ? "-sf" : "-s", ...it.paths(it.get("value")), ...paths]);
  // Without `-Force`, it refuses to replace a file.
  else if (it.has("force") || it.get("value")) it.write(newValue(...paths), content(it), !it.has("force"));
  else it.run(["touch", ...paths]);
  return { ...newValue(...paths), kind: "files" };
}

function search(it: Invocation): Value {
  const flags = ["casesensitive", "simplematch", "notmatch", "quiet"].map((name) => it.has(name));
  const [exact, fixed, inverted, quiet] = flags;
  const options = `-${fixed ? "F" : "E"}${exact ? "" : "i"}${inverted ? "v" : ""}${quiet ? "q" : ""}`;
  const context = it.get("context") ? ["-C", it.text("context")] : [];
  const patterns = (it.get("pattern") ?? UNKNOWN_VALUE).items.flatMap((pattern) => ["-e", pattern]);
  const grep = ["grep", options, ...context, ...patterns];
  const { input = it.get("inputobject") } = it;
  if (it.get("path") || input?.kind === "files") return derived([UNKNOWN], it.run([...grep, ...picked(it)]));
  const output = it.run(grep, input);
  return quiet || !input ? UNKNOWN_VALUE : searched(input, output.calls[0] as DraftCall, output);
}

/** Cmdlets that read, write or delete files. */
export const FILE_CMDLETS: Cmdlets = {
  "Remove-Item ri rm rmdir rd del erase": {
    parameters: `${PATH} Recurse Force ${FILTERS}`,
    changes: true,
    run: remove,
  },
  "Copy-Item cpi copy cp": {
    parameters: `${PATH} Destination=1 Recurse Force Container PassThru ${FILTERS}`,
    changes: true,
    run: (it) => transfer(it, it.has("recurse") ? ["cp", "-r"] : ["cp"]),
  },
  "Move-Item mi move mv": {
    parameters: `${PATH} Destination=1 Force PassThru ${FILTERS}`,
    changes: true,
    run: (it) => transfer(it, it.has("force") ? ["mv"] : ["mv", "-n"]),
  },
  "Rename-Item rni ren": {
    parameters: `${PATH} NewName=1 Force PassThru`,
    changes: true,
    run: (it) => {
      const name = it.paths(it.get("newname"))[0]?.replace(/^.*\//, "") ?? UNKNOWN;
      for (const path of it.targets) it.run(["mv", "-n", path, path.replace(/[^/]*\/?$/, () => name)]);
      return NOTHING;
    },
  },
  "New-Item ni, mkdir md": {
    parameters: "Path=0 Name= ItemType|Type= Value|Target= Force",
    changes: true,
    run: create,
  },
  "Get-Content gc type cat, Import-Csv ipcsv, Format-Hex fhx, Import-Clixml": {
    parameters: `${PATH} TotalCount|First|Head= Tail|Last= Encoding= Delimiter= ReadCount= Raw Wait Force AsByteStream ${FILTERS}`,
    run: (it) => {
      const [variables, paths] = [environmentNames(it), picked(it)];
      return paths.length > 0 ? it.run(["cat", ...paths]) : { ...UNKNOWN_VALUE, variables };
    },
  },
  "Set-Content sc, Add-Content ac": {
    parameters: `${PATH} Value=1 Encoding= NoNewline Force PassThru AsByteStream`,
    changes: true,
    run: (it) => it.write(it.get("path"), content(it), it.call.program === "add-content"),
  },
  "Out-File, Export-Csv epcsv, Export-Clixml": {
    parameters:
      "FilePath|Path|LiteralPath|LP=0 Encoding=1 InputObject= Append NoClobber NoNewline NoTypeInformation Force",
    changes: true,
    run: (it) => {
      const text = it.call.program === "out-file" ? (it.get("inputobject") ?? content(it)) : UNKNOWN_VALUE;
      return it.write(it.get("filepath"), text, it.has("append") || it.has("noclobber"));
    },
  },
  "Tee-Object tee": {
    parameters: "FilePath|Path|LiteralPath=0 Variable= Encoding= Append",
    run: (it) => {
      if (it.get("variable")) it.context.scope.set(it.text("variable"), content(it));
      else it.write(it.get("filepath"), content(it), it.has("append"));
      return content(it);
    },
  },
  "Clear-Content clc": {
    parameters: `${PATH} Force ${FILTERS}`,
    changes: true,
    run: (it) => it.write(newValue(...picked(it)), NOTHING, false),
  },
  "Set-Item si": {
    parameters: `${PATH} Value=1 Force PassThru`,
    changes: true,
    run: (it) => {
      setVariables(it, it.text("value"));
      return NOTHING;
    },
  },
  "Select-String sls": {
    parameters: `Pattern=0 Path|LiteralPath|LP=1 InputObject= Context= Encoding= Include= Exclude= SimpleMatch CaseSensitive
      Quiet List NotMatch AllMatches Raw NoEmphasis`,
    run: search,
  },
  "Compress-Archive": {
    parameters: `${PATH} DestinationPath=1 CompressionLevel= Update Force PassThru`,
    changes: true,
    run: (it) => it.run(["tar", "-cf", it.paths(it.get("destinationpath"))[0] ?? UNKNOWN, ...it.targets]),
  },
  "Expand-Archive": {
    parameters: `${PATH} DestinationPath=1 Force PassThru`,
    changes: true,
    run: (it) => it.run(["unzip", ...it.targets, "-d", it.paths(it.get("destinationpath"))[0] ?? "."]),
  },
  "Format-Volume, Clear-Disk, Remove-Partition": {
    parameters: "DriveLetter|Number|DiskNumber=0 Force Full RemoveData RemoveOEM",
    changes: true,
    run: (it) => it.run(["mkfs", `/dev/disk/${it.text("driveletter") || UNKNOWN}`]),
  },
};
