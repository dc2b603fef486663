/** Files that the source imports as plain text: prompts and templates. `src/lib/text-files.d.ts` types them. */
export const TEXT_EXTENSIONS = [".md", ".txt", ".yml", ".yaml"];
