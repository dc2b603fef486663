import { HTTP_PROGRAMS } from "../../analysis/programs/http.ts";
import type { Call } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { curlRequests } from "./curl.ts";
import { hostOf } from "./hosts.ts";
import type { Request } from "./request.ts";

export const HTTP_CLIENTS: string[] = Object.keys(HTTP_PROGRAMS);

/** The requests that a call would make; none, unless it is an HTTP client. */
export function requestsOf(call: Call, workspace: Workspace): Request[] {
  if (!HTTP_CLIENTS.includes(call.program)) return [];
  if (call.args[0] === "--help") return [];
  if (call.program === "curl") return curlRequests(call, workspace);
  return call.program.startsWith("wget") ? [wgetRequest(call)] : httpieRequests(call);
}

function wgetRequest(call: Call): Request {
  // `-e post_data=x` is `--post-data x`: wget ignores case, `_` and `-` in such a command's name.
  const settings = new Map(
    call.options.map(({ name, value = "" }) => {
      const [key = "", setting = ""] = name === "--execute" ? value.split(/\s*=\s*/) : [name, value];
      return [key.toLowerCase().replace(/[\s_-]/g, ""), setting];
    }),
  );
  const posts = settings.has("postdata") || settings.has("postfile");
  const listed = settings.has("inputfile") || settings.has("input") || call.operands.length === 0;
  return {
    method: posts ? "POST" : (settings.get("method") ?? "GET"),
    hosts: [...call.operands.map(hostOf), ...(listed ? [UNKNOWN] : [])],
  };
}

/** The first separator in a request item decides its kind. `==` is a query parameter, and `:` and `;` a header. */
const SEPARATOR = /==|:=|[=@:;]/;
const DATA_SEPARATORS = ["=", ":=", "@"];

/** `http [METHOD] URL [ITEM…]`, as HTTPie and xh read it. */
function httpieRequests(call: Call): Request[] {
  const [first, second] = call.operands;
  if (first === undefined || call.has("--offline", "--curl")) return [];
  const hasMethod = second !== undefined && (/^[a-z]+$/i.test(first) || (!isKnown(first) && /^\w+:\/\//.test(second)));
  const named = hasMethod && first !== "localhost" ? first : undefined;
  const [url = "", ...items] = call.operands.slice(named ? 1 : 0);

  const piped = call.inputs.some((input) => !call.text.includes(input.text));
  const redirected = /(?:^|\s)0?<(?!\s*\/dev\/null)/.test(call.text.replace(/'[^']*'|"[^"]*"/g, ""));
  const hasBody =
    call.has("--raw") ||
    items.some((item) => DATA_SEPARATORS.includes(SEPARATOR.exec(item.replace(/\\./g, ""))?.[0] ?? "")) ||
    (!call.has("--ignore-stdin") && (call.stdin !== undefined || piped || redirected));
  // `:3000/path` is short for localhost, and `://host` for a pasted URL.
  const host = /^:(?![:/]\/)/.test(url) ? hostOf(`localhost${url}`) : hostOf(url.replace(/^:\/\//, ""));
  const rerouted = call.values("--resolve").map((entry) => hostOf(entry.slice(entry.indexOf(":") + 1)));
  return [{ method: named ?? (hasBody ? "POST" : "GET"), hosts: [host, ...rerouted] }];
}
