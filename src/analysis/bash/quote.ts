import type { Call } from "../../core/call.ts";

export const shellQuote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** A word as it would be typed, so that a shell reads it back as the same one word. */
export const quoted = (word: string): string => (/^$|[ \t\n\r"'`$\\|&;<>()#!]/.test(word) ? shellQuote(word) : word);

/** A call's own words, without the wrappers and the line around it. */
export const commandOf = (call: Call): string =>
  call.program ? [call.program, ...call.args].map(quoted).join(" ") : call.text;
