// What programs can rely on, read from a CLI. `rulesmith` runs it, and gives `{ status, stdout }`.

/** The help of a command and of all below it. */
export function helpsFrom(rulesmith, words = []) {
  const { status, stdout } = rulesmith([...words, "--help"]);
  const sections = stdout.split("\n\n").filter((text) => !/^(Usage|Arguments|Options|Examples?):/.test(text));
  const names = sections.flatMap((text) => [...text.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name));
  const below = names.filter((name) => name !== "help").flatMap((name) => helpsFrom(rulesmith, [...words, name]));
  return [{ name: words.join(" "), status, stdout }, ...below];
}

/** Such as `log`, `log -n <>` and `log --all`. The brackets mark a flag that takes a value. */
export function commandsAndFlags(rulesmith) {
  return helpsFrom(rulesmith).flatMap(({ name, stdout }) => {
    const options = [...stdout.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm)];
    const flags = options.flatMap(([, short, long, value]) =>
      (short ? [short, long] : [long]).map((flag) => (value ? `${flag} <>` : flag)),
    );
    return ["", ...flags].map((flag) => `${name} ${flag}`.trim()).filter(Boolean);
  });
}

/** Such as `.entries[].id: string`. */
function fieldsOf(value, at = "") {
  if (value === null) return [`${at}: null`];
  if (Array.isArray(value)) return [`${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))];
  const inner = typeof value === "object" ? Object.entries(value) : [];
  return [`${at}: ${typeof value}`, ...inner.flatMap(([key, item]) => fieldsOf(item, `${at}.${key}`))];
}

/** Makes each of the calls, and gives its exit status and the fields of what it printed. */
export function jsonOutputs(rulesmith, calls) {
  return calls.map(([args, input]) => {
    const { status, stdout } = rulesmith(args, { input });
    const fields = /^[[{]/.test(stdout) ? [...new Set(fieldsOf(JSON.parse(stdout)))] : [];
    return { args, input, status, fields };
  });
}
