import type { Policy } from "../../core/policy.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { matchesAny } from "../../lib/glob/match.ts";
import { unique } from "../../lib/list.ts";

const SCHEME = /^[a-z][a-z\d+.-]*:\/{1,3}/i;
// No `i` flag: folding the case of so wide a range is slow to compile.
const HOST_AND_PORT = /^(?:\[([\da-fA-F:.]+)(?:%[\w.]+)?\]|([\w.\u0080-\uffff-]+))(?::[\d\0]*)?$/;
const LOOPBACK = /^(?:(?:.+\.)?localhost|(?:::ffff:)?127(?:\.\d+){1,3}|0\.0\.0\.0|[0:]*:0*1|::)$/;

/**
 * The host that a URL reaches, or `UNKNOWN`. Node's `URL` reads as a browser does, and would take
 * `http://localhost\@example.com` for a local address where curl does not.
 */
export function hostOf(url: string): string {
  const [authority = ""] = url.replace(SCHEME, "").split(/[/?#]/, 1);
  const [, address, name] = HOST_AND_PORT.exec(authority.slice(authority.lastIndexOf("@") + 1)) ?? [];
  return (address ?? name)?.toLowerCase().replace(/\.$/, "") ?? UNKNOWN;
}

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

/** The distinct hosts among these that are neither this machine nor allowed by the policy. */
export const outsideHosts = (hosts: string[], policy: Policy): string[] =>
  unique(hosts).filter((host) => host === UNKNOWN || !(isLoopback(host) || matchesAny(policy.allowedHosts, host)));
