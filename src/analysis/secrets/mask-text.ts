const MASK = /\[masked by rulesmith: [^\]\n]+\]/g;

/** What stands in for a secret. It holds no quote or backslash, so JSON around it stays valid. */
export const maskOf = (label: string): string => `[masked by rulesmith: ${label.replace(/["\\\]\n]/g, "_")}]`;

export const masksIn = (text: string): string[] => text.match(MASK) ?? [];
