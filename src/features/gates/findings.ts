// Reads any linter's output well enough to tell a new finding from one that has only moved.

export interface LintFinding {
  /** As it was printed. */
  text: string;
  /** Without the numbers that change when lines move. */
  key: string;
  line?: number;
}

/** After the file's name: `:3`, `(3,1)`, `: line 3`, `", line 3`. */
const AFTER_NAME = /^(?:[:(]|"?[:,]? +line )(\d+)/;
/** Under a heading that names the file: `3:1 error …`, `3:text`, `Line 3: …`. */
const OWN_LINE = /^\s*(?:line )?(\d+):(?!\d\d:\d\d)/i;

const keyOf = (text: string): string => (text.replace(/\b\d+/g, " ").match(/[\p{L}\p{N}_]+/gu) ?? []).join(" ");

/** The lines that point at a place in the file called `name`. */
export function locatedFindings(output: string, name: string): LintFinding[] {
  const lines = output.split("\n");
  return lines.flatMap((text, index) => {
    const at = text.indexOf(name);
    const line = ((at >= 0 && AFTER_NAME.exec(text.slice(at + name.length))) || OWN_LINE.exec(text))?.[1];
    if (!line) return [];
    // In the style of rustc, Ruff and ast-grep, the place has a line to itself, under the message.
    const isBare = /^\s*(?:-->|┌─|╭[─▸]\[?)/.test(text);
    const whole = isBare ? `${lines[index - 1]}\n${text}` : text;
    return { text: whole, key: keyOf(whole), line: Number(line) };
  });
}

/** For output that points at no place, each line is a finding. */
export const plainFindings = (output: string): LintFinding[] =>
  output.split("\n").flatMap((text) => (keyOf(text) ? { text, key: keyOf(text) } : []));

/** A file's text, and what the linter found in it. */
export interface Linted {
  text: string;
  findings: LintFinding[];
}

/** The findings of which there are more than before. Of several alike, those on lines that were there are the old ones. */
export function newFindings(before: Linted, after: Linted): LintFinding[] {
  const sourceIn = ({ text }: Linted) => {
    const lines = text.split("\n");
    return ({ key, line = 0 }: LintFinding) => `${key}\n${lines[line - 1]?.trim()}`;
  };
  const [oldSource, newSource] = [sourceIn(before), sourceIn(after)];
  const unmatched = (these: LintFinding[], keyOfThis: Key, those: LintFinding[], keyOfThat: Key): LintFinding[] => {
    const counts = new Map<string, number>();
    for (const key of those.map(keyOfThat)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return these.filter((finding) => {
      const left = counts.get(keyOfThis(finding)) ?? 0;
      counts.set(keyOfThis(finding), left - 1);
      return left <= 0;
    });
  };
  const gone = unmatched(before.findings, oldSource, after.findings, newSource);
  const come = unmatched(after.findings, newSource, before.findings, oldSource);
  const byKey: Key = ({ key }) => key;
  return unmatched(come, byKey, gone, byKey);
}

type Key = (finding: LintFinding) => string;
