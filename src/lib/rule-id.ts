/** The pack of a built-in rule, such as `git` for `git/reset-hard`. An id with no slash is its own pack. */
export const packOf = (ruleId: string): string => ruleId.split("/", 1)[0] ?? ruleId;

/** Whether `name` is this rule's id or its pack. */
export const isOfRule = (ruleId: string, name: string): boolean => ruleId === name || packOf(ruleId) === name;
