declare const RULESMITH_VERSION: string | undefined;
declare const RULESMITH_BUILD: string | undefined;

export const VERSION: string = typeof RULESMITH_VERSION === "string" ? RULESMITH_VERSION : "0.0.0";

/** A hash of the built code, which keys every cache. The launcher gives it to the hook alone, so only the hook caches. */
export const BUILD: string | undefined = typeof RULESMITH_BUILD === "string" ? RULESMITH_BUILD : undefined;
