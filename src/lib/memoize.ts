/** A long batch or replay must not keep every answer that it ever asked for. */
const MAX_ANSWERS = 20_000;

/** The same function, which works out each key's answer only once. */
export function memoize<Value>(fetch: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as Value;
    if (known.size >= MAX_ANSWERS) known.clear();
    const value = fetch(key);
    known.set(key, value);
    return value;
  };
}
