import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { HTTP_CLIENTS, requestsOf } from "./clients.ts";
import { outsideHosts } from "./hosts.ts";
import { writes } from "./request.ts";

export const write = defineRule({
  id: "http/write",
  summary: "A write to another machine can post, change or delete things in the user's name.",
  instead:
    "Show the user the request, and let them approve it or send it themselves. Reads, and requests to localhost, need no approval.",
  programs: HTTP_CLIENTS,
  // After an option that is not described, `--help` may be only its value.
  despiteHelp: true,
  exceptBy: ["host"],
  examples: {
    asks: [
      "curl -X POST https://api.example.com/items",
      "curl -sd name=x api.example.com/items",
      'curl --json "{}" "$API/items"',
      "curl -X GET -T notes.txt https://api.example.com/items",
      "wget --post-data name=x https://api.example.com/items",
      "http api.example.com/items name=x",
    ],
    passes: [
      "curl https://api.example.com/items",
      "curl -G -d q=x https://api.example.com/search",
      "curl -x proxy.example.com:8080 https://example.com",
      "curl -X POST http://localhost:3000/items",
      "gh api -X POST repos/me/app/issues",
    ],
  },
  check: (call, { policy, workspace }) =>
    requestsOf(call, workspace)
      .filter(writes)
      .flatMap(({ method, hosts }) =>
        outsideHosts(hosts, policy).map((host) => {
          const deed = /^[a-z]+$/i.test(method) ? `would send a ${method.toUpperCase()} request` : "may write";
          const place = isKnown(host) ? host : "a host that cannot be worked out";
          return {
            verdict: "ask" as const,
            reason: `\`${call.program}\` ${deed} to ${place}`,
            host: isKnown(host) ? host : undefined,
          };
        }),
      ),
});
