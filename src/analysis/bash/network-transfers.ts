import type { Call, FileUse } from "../../core/call.ts";
import { fileUse } from "./file-use.ts";
import { isElsewhere, isScreen } from "./transfers.ts";

const CLOUD_TOOLS = ["aws", "gsutil", "gcloud", "rclone"];
const COPY_VERBS = ["cp", "mv", "sync", "copy", "copyto"];
const CURL_BODIES = [
  "--data",
  "--data-binary",
  "--data-ascii",
  "--data-urlencode",
  "--json",
  "--form",
  "--url-query",
  "--variable",
];

/** The two ends of `aws s3 cp` and its like. */
function cloudCopy({ program, args, operands }: Call): { from?: string; to: string } {
  const remote = CLOUD_TOOLS.includes(program) ? operands.findLastIndex(isElsewhere) : -1;
  if (remote < 0 || !args.some((word) => COPY_VERBS.includes(word))) return { to: "" };
  const isFirst = remote === 0 || COPY_VERBS.includes(operands[remote - 1] ?? "");
  const [from, to = ""] = operands.slice(isFirst ? remote : remote - 1);
  return { from, to };
}

function downloaded(call: Call): string[] {
  if (call.program === "wget") return call.values("-O");
  if (call.program === "curl") return call.values("-o");
  const { to } = cloudCopy(call);
  return to && !isElsewhere(to) && !call.has("--dryrun", "--dry-run") ? [to] : [];
}

function uploaded(call: Call): string[] {
  if (CLOUD_TOOLS.includes(call.program)) {
    const { from, to } = cloudCopy(call);
    return from !== undefined && isElsewhere(to) && !isElsewhere(from) ? [from] : [];
  }
  const after = (mark: RegExp, words: readonly string[]): string[] =>
    words.flatMap((word) => mark.exec(word)?.[1] ?? []);
  switch (call.program) {
    case "curl":
      return [
        ...after(/^(?:[^=@]*=[@<]|[^=@]*@)([^;]+)/, call.values(...CURL_BODIES)),
        ...after(/^@(.+)/, call.values("--header")),
        ...after(/^file:\/\/(.+)/, call.operands),
        ...call.values("--upload-file"),
      ];
    case "wget":
      return call.values("--post-file", "--body-file");
    case "gh": {
      const attaches = /^(gist (create|edit)|release (create|upload))$/.test(`${call.subcommand} ${call.operands[0]}`);
      const files = call.values("--body-file", "--input", "--notes-file");
      return [...files, ...after(/^[^=]*=@(.+)/, call.values("--field")), ...(attaches ? call.operands.slice(1) : [])];
    }
    default:
      return after(/^[\w-]*(?::?=)?@([^;]+)/, call.operands);
  }
}

/** Programs that send local files over the network, or save what they fetch. */
export function networkTransfer(call: Call): FileUse[] {
  return [
    ...uploaded(call).map((file) => fileUse("read", call.cwd, file)),
    ...downloaded(call)
      .filter((file) => !isScreen(file) && file !== "/dev/null")
      .map((file) => fileUse("write", call.cwd, file)),
  ];
}
