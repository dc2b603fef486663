declare const RULESMITH_VERSION: string | undefined;
declare const RULESMITH_BUILD: string | undefined;

export const VERSION: string = typeof RULESMITH_VERSION === "string" ? RULESMITH_VERSION : "0.0.0";

/** A hash of the code whose results this bundle caches. Only the hook's bundles have one, so only they cache. */
export const BUILD: string | undefined = typeof RULESMITH_BUILD === "string" ? RULESMITH_BUILD : undefined;
