import { parse } from "unbash";

/** The words of one simple command, unquoted but not expanded. Any other text is split at its spaces. */
export function literalWords(text: string): string[] {
  const { commands, errors } = parse(text);
  const node = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined;
  const words = node?.type === "Command" && node.name ? [node.name, ...node.args] : [];
  const isWhole = words[0]?.pos === text.search(/\S/) && words.at(-1)?.end === text.trimEnd().length;
  return isWhole ? words.map((word) => (word.type === "Word" ? word.value : word.text)) : text.trim().split(/\s+/);
}
