// A program written against a release keeps working in every later one.
import { describe, expect, test } from "vitest";
import { leftBy, RELEASES, recorded } from "./restore.ts";
import { commandsAndFlags, jsonOutputs } from "./surface.ts";

const missing = (wanted, present) => wanted.filter((each) => !present.includes(each));

describe.each(RELEASES)("what release %s offered", (release) => {
  const { commands, rules, outputs } = recorded(release, "surface.json");

  test("every command and flag is there", () => {
    expect(missing(commands, commandsAndFlags(leftBy(release).rulesmith))).toEqual([]);
  });

  test("every rule and pack can be named, in a policy too", () => {
    const place = leftBy(release);
    const builtIn = rules.filter((id) => id.includes("/"));
    const names = [...new Set(builtIn.flatMap((id) => [id, id.split("/")[0]]))];
    expect(names.filter((name) => place.rulesmith(["rules", name]).status !== 0)).toEqual([]);
    place.write({ ".rulesmith/policy.yaml": { version: 1, enable: names } });
    expect(place.rulesmith(["check", "ls"])).toMatchObject({ status: 0, stderr: "" });
  });

  test("every call has its exit status, and every JSON field its type", () => {
    const calls = outputs.map(({ args, input }) => [args, input]);
    const today = jsonOutputs(leftBy(release).rulesmith, calls);
    const broken = outputs.flatMap(({ args, status, fields }, index) => {
      const now = today[index];
      // A field that was null may have any type in another run.
      const present = now.fields.flatMap((field) => [field, field.replace(/\w+$/, "null")]);
      const lost = missing([`exit ${status}`, ...fields], [`exit ${now.status}`, ...present]);
      return lost.map((each) => `rulesmith ${args.join(" ")} has lost ${each}`);
    });
    expect(broken).toEqual([]);
  });
});
