import fc from "fast-check";
import { expect, test } from "vitest";
import { agentIn, stateOf } from "../../../test/support/undo.ts";

const name = fc.constantFrom("src/app.ts", "lib/util.ts", "a", "b", "src/a", "'é 日本'", "lib", "src");
const word = fc.constantFrom("one", "two", "six", "crlf\\r\\n", "\\0\\377");
const branch = fc.constantFrom("topic", "main", "x/y");
const line = (template, ...parts) => fc.tuple(...parts).map((words) => template(...words));

const command = fc.oneof(
  { weight: 4, arbitrary: line((text, file) => `printf '${text}' > ${file}`, word, name) },
  line((file) => `rm -r ${file}`, name),
  line((from, to) => `mv ${from} ${to}`, name, name),
  line((from, to) => `cp -pr ${from} ${to}`, name, name),
  line((file) => `rm -rf ${file}; mkdir ${file}; echo in > ${file}/a`, name),
  line((to, file) => `rm -rf ${file}; ln -s ${to} ${file}`, name, name),
  line((mode, file) => `test -f ${file} && chmod ${mode} ${file}`, fc.constantFrom(600, 755, 644), name),
  // More files than a checkpoint lists beside its base.
  line((text) => `mkdir -p many; for n in $(seq 45); do printf '${text}' > many/$n; done`, word),
  line((verb, file) => `git ${verb} ${file}`, fc.constantFrom("add", "rm -rqf", "checkout --", "reset -q --"), name),
  line(
    (verb, to) => `git ${verb} ${to}`,
    fc.constantFrom("switch -c", "switch", "branch -D", "merge", "tag -f"),
    branch,
  ),
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      "git add -A && git commit -qm x",
      "git commit -qa --amend -m y",
      "git reset -q HEAD~1",
      "git stash -u",
      "git stash pop",
      "git stash drop",
    ),
  },
);

test("undo returns to every earlier state, whatever ran between the hooks", async () => {
  const steps = fc.array(fc.record({ command, reportsEnd: fc.boolean() }), { minLength: 9, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      const place = agentIn("git config core.autocrlf input");
      const [states, changing] = [[], []];
      for (const { command, reportsEnd } of script) {
        const before = stateOf(place);
        await place.agent(command, { reportsEnd });
        if (JSON.stringify(stateOf(place)) === JSON.stringify(before)) continue;
        states.unshift(before);
        changing.unshift(command);
      }
      const last = stateOf(place);
      const calls = place.undo("--all").filter(({ commands }) => commands.length > 0);
      expect(calls, changing.join(" | ")).toHaveLength(states.length);

      const undos = calls.map(({ id }, index) => {
        const { displaced } = place.undo(id);
        expect(stateOf(place), `undo of ${calls[index].commands}`).toEqual(states[index]);
        return displaced;
      });
      if (undos.length > 0) place.undo("--to", undos[0]);
      expect(stateOf(place), "undo of the undos").toEqual(last);
    }),
    { seed: 14, numRuns: Number(process.env.UNDO_RUNS ?? 5), endOnFailure: true },
  );
}, 600_000);
