import { parse } from "yaml";
import type { RuleText } from "../../protocol/instruction-files.ts";

/** The client ends the frontmatter at the first three dashes, even in the middle of a line. */
const FRONTMATTER = /^---\s*\n([\s\S]*?)---\s*/;
/** Frontmatter to a reader's eye: after blank lines or comments, or never closed. */
const SEEMING_PATHS = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->|(?:#|\/\/).*\n)*---\s*\n(?:(?!---).*\n)*?paths\s*:/;
const OTHER_TOOLS_KEYS = /^(?:paths?|globs?|apply_?to)$/i;

function readYaml(text: string): unknown {
  try {
    return parse(text, { uniqueKeys: false, logLevel: "error" }) ?? {};
  } catch {
    return undefined;
  }
}

/** The client's second try at invalid YAML. It quotes top-level values, but not the items of a list. */
const repaired = (yaml: string): string =>
  yaml
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length))
    .replace(/^([a-z_-]+):[ \t]+(.+)$/gim, (line, key: string, value: string) => {
      const isSound = /^(["']).*\1$/.test(value) || (value.startsWith("[") && Array.isArray(readYaml(value)));
      return isSound || !/[[\]{}*&#!|>%@`]|: /.test(value) ? line : `${key}: ${JSON.stringify(value)}`;
    });

/** Splits at each comma that is outside braces. */
function splitList(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += character === "{" ? 1 : character === "}" ? -1 : 0;
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

const globsIn = (value: unknown): string[] =>
  Array.isArray(value) ? value.flatMap(globsIn) : typeof value === "string" ? splitList(value) : [];

/** Reads a rule as Claude Code does. test/clients/instructions.test.ts holds this to the real client. */
export function readRuleText(source: string): RuleText {
  const text = source.replaceAll("\r\n", "\n");
  const [whole = "", yaml = ""] = FRONTMATTER.exec(text) ?? [];
  const body = text.slice(whole.length);
  const read = readYaml(yaml) ?? readYaml(repaired(yaml));
  const fields = (typeof read === "object" ? read : {}) as Record<string, unknown>;
  const globs = globsIn(fields.paths);
  if (globs.length > 0) return { globs, body };
  if (/^paths\s*:/m.test(yaml)) return { globs, body, slip: "paths" in fields ? "no-text" : "invalid-yaml" };
  if (SEEMING_PATHS.test(text.replaceAll("\r", "\n"))) return { globs, body, slip: "no-frontmatter" };
  const key = Object.keys(fields).find((name) => OTHER_TOOLS_KEYS.test(name) && fields[name]);
  return { globs, body, slip: key && !fields.alwaysApply ? { key } : undefined };
}
