import path from "node:path";
import { ParsedArguments } from "../../analysis/programs/arguments.ts";
import { HTTP_PROGRAMS } from "../../analysis/programs/http.ts";
import { type Arguments, type Call, callsBefore } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { hostOf } from "./hosts.ts";
import { type Request, writes } from "./request.ts";

const DATA = /^--(?:expand-)?(?:data|json)/;
const FORM = /^--(?:expand-)?form(?:-string)?$/;
const METHOD_OVERRIDE = /^x-(?:http-)?method(?:-override)?:\s*(\S+)/i;
const CONFIG_LINE = /^\s*([^\s#=:][^\s=:]*)[\s=:]*(?:"((?:[^"\\]|\\.)*)"|(\S+))?/;

const read = (words: string[]): Arguments => new ParsedArguments(words, HTTP_PROGRAMS.curl);
const isNext = (word: string): boolean => word === "--next" || word === "-:";

export function curlRequests(call: Call, workspace: Workspace): Request[] {
  const configs = call.values("--config").map((file) => configWords(file, call, workspace));
  const settings = configs.flatMap((words) => words ?? []);
  if (configs.includes(undefined) || read(settings).has("--config")) {
    // The file may set a method and name further URLs.
    return [{ method: UNKNOWN, hosts: [UNKNOWN] }];
  }
  if (settings.length === 0 && !call.has("--next")) return [requestOf(call)];

  const words = [...call.args, ...settings];
  const whole = read(words);
  const breaks = whole.options.filter(({ name }) => name === "--next").length;
  if (breaks === 0) return [requestOf(whole)];
  const parts: string[][] = [[]];
  for (const word of words) {
    if (isNext(word)) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  // Where a file's options or a cluster such as `-s:` blur the breaks, any option may go with any URL.
  if (settings.length > 0 || parts.length !== breaks + 1) {
    const methods = [...whole.values("--request"), impliedMethod(whole, false)];
    return methods.map((method) => ({ method, hosts: hostsOf(whole) }));
  }
  return parts.map((part) => requestOf(read(part)));
}

function requestOf(args: Arguments): Request {
  const override = args.values("--header").flatMap((header) => METHOD_OVERRIDE.exec(header)?.[1] ?? []);
  const named = [...args.values("--request", "--expand-request"), ...override].at(-1);
  const implied = impliedMethod(args, args.has("--get"));
  // A file is uploaded whatever the method is called.
  const isUpload = implied === "PUT" && !writes({ method: named ?? implied, hosts: [] });
  return { method: isUpload ? implied : (named ?? implied), hosts: hostsOf(args) };
}

function impliedMethod(args: Arguments, dataInQuery: boolean): string {
  if (args.has("--upload-file", "--expand-upload-file")) return "PUT";
  return args.options.some(({ name }) => FORM.test(name) || (!dataInQuery && DATA.test(name))) ? "POST" : "GET";
}

function hostsOf(args: Arguments): string[] {
  const urls = [...args.operands, ...args.values("--url", "--expand-url")];
  if (urls.length === 0) return [UNKNOWN];
  const named = urls.filter((url) => !/^file:/i.test(url)).map((url) => (url[0] === "@" ? UNKNOWN : hostOf(url)));
  // Over a socket on this machine, a bare name such as `docker` only fills the Host header.
  const overSocket = args.has("--unix-socket", "--abstract-unix-socket");
  // These send a request elsewhere than its URL says. They add hosts, and never excuse one.
  const rerouted = [...args.values("--resolve"), ...args.values("--connect-to")].flatMap((entry) =>
    isKnown(entry) ? entry.replace(/^(?:\[[^\]]*\]|[^:]*)(?::[^:]*:?|$)/, "").split(",") : UNKNOWN,
  );
  return [
    ...named.filter((host) => !(overSocket && /^[a-z]+$/.test(host))),
    ...rerouted.filter((address) => !/^(?::\d*)?$/.test(address)).map(hostOf),
  ];
}

/** The arguments that a `--config` file holds, or undefined when it cannot be read as curl will find it. */
function configWords(file: string, call: Call, workspace: Workspace): string[] | undefined {
  const full = path.resolve(call.cwd, file);
  const rewritten = callsBefore(call).some(({ files }) =>
    files.some((use) => use.path === full && use.access === "write"),
  );
  const text = file === "-" ? call.stdin : isKnown(full) && !rewritten ? workspace.readText(full) : undefined;
  return text?.split("\n").flatMap((line) => {
    const [, name, quoted, bare] = CONFIG_LINE.exec(line) ?? [];
    const value = quoted ?? bare;
    return name ? [name.startsWith("-") ? name : `--${name}`, ...(value === undefined ? [] : [value])] : [];
  });
}
