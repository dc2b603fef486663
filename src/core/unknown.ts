/** Stands in a word for each part that cannot be worked out. No real argument can hold a NUL. */
export const UNKNOWN = "\0";

export const isKnown = (word: string | undefined): word is string => word !== undefined && !word.includes(UNKNOWN);

/** The word as a person should see it. */
export const shown = (word: string): string => word.replaceAll(UNKNOWN, "‹unknown›");
