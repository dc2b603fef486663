import { knownSecrets } from "../../analysis/secrets/known.ts";
import type { Project } from "../../core/project.ts";
import { maskSecrets } from "../../features/masking/mask.ts";
import { findSecretFiles } from "../../features/masking/secret-files.ts";
import { redactText } from "../../state/log/redact.ts";

export type Masker = (text: string) => string;

/** Masks the values of the project's secret files and of the environment, and whatever looks like a credential. */
export function maskerFor(project: Project): Masker {
  const known = knownSecrets(findSecretFiles([], project), project);
  return (text) => redactText(String(maskSecrets(text, known).output));
}
