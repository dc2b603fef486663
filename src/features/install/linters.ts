import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { GUARD_DIR } from "../../workspace/root.ts";

const TOOLS = [
  {
    name: "Prettier",
    config: /^(\.prettierrc|prettier\.config\.|\.prettierignore)/,
    fix: `${GUARD_DIR}/ to .prettierignore`,
  },
  { name: "ESLint", config: /^eslint\.config\./, fix: `{ ignores: ["${GUARD_DIR}/"] } to its config` },
  { name: "Biome", config: /^biome\.jsonc?$/, fix: `"!${GUARD_DIR}" to files.includes` },
];

/** A formatter that rewrites the runtime alters it, and a linter chokes on it. Their settings are the user's to edit. */
export function linterNotes({ root, list, readText }: Workspace): string[] {
  return TOOLS.flatMap(({ name, config, fix }) => {
    const files = list(root).filter((file) => config.test(file));
    const knows = files.some((file) => readText(path.join(root, file))?.includes(GUARD_DIR));
    return files.length > 0 && !knows ? [`Keep ${name} out of the generated runtime: add ${fix}.`] : [];
  });
}
