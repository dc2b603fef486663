import type { Action } from "../core/action.ts";
import type { Env } from "../core/workspace.ts";
import { entryOf } from "../lib/table.ts";
import { claudeHeadless } from "./claude/headless.ts";
import { claudeInstructionFiles } from "./claude/instructions/index.ts";
import { actionsOfUse } from "./claude/tools.ts";
import { claudeTranscripts } from "./claude/transcripts/index.ts";
import { codexHeadless } from "./codex/headless.ts";
import { codexTranscripts } from "./codex/transcripts.ts";
import { geminiTranscripts } from "./gemini/transcripts.ts";
import type { Headless } from "./protocol/headless.ts";
import type { InstructionFiles } from "./protocol/instruction-files.ts";
import { Payload } from "./protocol/payload.ts";
import type { TranscriptFormat } from "./protocol/transcripts.ts";

/** The parts of a client that only the CLI uses. All are optional. The hook never imports this file. */
interface ClientExtras {
  headless?: Headless;
  transcripts?: TranscriptFormat;
  instructionFiles?: InstructionFiles;
}

const EXTRAS = {
  claude: { headless: claudeHeadless, transcripts: claudeTranscripts, instructionFiles: claudeInstructionFiles },
  codex: { headless: codexHeadless, transcripts: codexTranscripts },
  gemini: { transcripts: geminiTranscripts },
} satisfies Record<string, ClientExtras>;

export const extrasOf = (name: string): ClientExtras => entryOf<ClientExtras>(EXTRAS, name) ?? {};

/** What a call would do, by the default client's name for its tool. `check` takes calls in this form. */
export const actionsOfNamedTool = (name: string, input: unknown, cwd: string, env: Env): Action[] =>
  actionsOfUse(new Payload({ name, input }), cwd, env);

export const TRANSCRIPT_FORMATS: TranscriptFormat[] = Object.values<ClientExtras>(EXTRAS).flatMap(
  ({ transcripts }) => transcripts ?? [],
);

/** `instructions` reads the default client's files. */
export const { instructionFiles } = EXTRAS.claude;

export { hasPlugin } from "./claude/settings/index.ts";
