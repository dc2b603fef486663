import type { Finding } from "../../core/verdict.ts";
import { projectPath } from "../../workspace/paths.ts";

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

/** A finding as a GitHub Actions workflow command, which marks its line in a pull request. `top` is the checkout's. */
export function githubAnnotation({ verdict, rule, reason, instead, path, line }: Finding, top: string): string {
  const properties = Object.entries({ file: path && projectPath(path, top), line, title: rule })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${verdict === "warn" ? "warning" : "error"} ${properties.join(",")}::${escaped(`${reason}.\n${instead}`, /[%\r\n]/g)}`;
}
