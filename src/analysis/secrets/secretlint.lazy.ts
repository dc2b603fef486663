import { rules } from "@secretlint/secretlint-rule-preset-recommend";

export interface Token {
  start: number;
  value: string;
  /** Such as `GitHub token`. */
  kind: string;
}

type Props = Record<string, string>;
interface Report {
  message: { id: string; props: Props };
  range: [number, number];
}

/** The rules for passwords in URLs flag every development database. The others need a file, or find no secret. */
const UNUSED = /-(?:basicauth|database-connection-string|gcp|filter-comments)$/;
const KINDS: Record<string, string> = {
  aws: "AWS key",
  github: "GitHub token",
  gitlab: "GitLab token",
  npm: "npm token",
  openai: "OpenAI key",
  privatekey: "private key",
};

function kindOf(id: string): string {
  const name = id.replace("@secretlint/secretlint-rule-", "");
  return KINDS[name] ?? `${name.replace(/^./, (first) => first.toUpperCase())} token`;
}

/** The tokens that secretlint's rules find in a text. They are called directly, since its own engine is asynchronous. */
export function secretlintShapes(content: string): Token[] {
  const shapes: Token[] = [];
  for (const rule of rules.filter(({ meta }) => !UNUSED.test(meta.id))) {
    const report = ({ message: { id, props }, range: [from] }: Report): void => {
      const value = props.KEY ?? props.TOKEN ?? props.URL ?? props.ID ?? "";
      // Of AWS's ids, only those of access keys are credentials.
      if (id === "AWSAccountID" || (id === "AWSAccessKeyID" && !/^A[KS]IA/.test(value))) return;
      shapes.push({ start: content.indexOf(value, from), value, kind: kindOf(rule.meta.id) });
    };
    const createTranslator = () => (id: string, props: Props) => ({ id, props });
    rule.create({ report, createTranslator }, { enableIDScanRule: true }).file({ content, ext: "" });
  }
  return shapes;
}
