/** One question for a model, as every back end is given it. A caller adds the fields of its own roles. */
export interface Step {
  version: 1;
  /** Safe as a file name. */
  id: string;
  role: string;
  /** The absolute folder in which the agent runs. Its parent must be writable too. */
  workspace: string;
  /** All that the model needs. */
  prompt: string;
}

/** A valid reply, or the problem to send back to the model. */
export type ParsedReply<Reply> = { reply: Reply } | { problem: string };

/** Reads what a model said. `attempt` counts from 1, so that a reader can send a flaw back once and then accept it. */
export type ReplyReader<Reply> = (text: string, attempt: number) => ParsedReply<Reply>;

/** How often one step is put to a model before it counts as failed. */
export const MAX_ATTEMPTS = 3;

export const malformedTooOften = (problem: string): string =>
  `its reply was malformed ${MAX_ATTEMPTS} times. ${problem}`;

export const stepFailure = (id: string, cause: string): string => `The agent could not do step ${id}: ${cause}`;

/**
 * Fills each `{{name}}` of a prompt, in one pass, so that no value is read as a template. The lines between
 * `{{#name}}` and `{{/name}}` are left out where that value is empty.
 */
export function fillPrompt(template: string, values: Record<string, string | number | boolean>): string {
  return template
    .replace(/^\{\{#(\w+)\}\}\n(.*?)^\{\{\/\1\}\}\n/gms, (_, name: string, lines: string) =>
      values[name] ? lines : "",
    )
    .replace(/\{\{(\w+)\}\}/g, (whole, name: string) => String(values[name] ?? whole))
    .trim();
}
