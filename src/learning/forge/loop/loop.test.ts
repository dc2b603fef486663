import fc from "fast-check";
import { expect, test } from "vitest";
import { answerFinder } from "./copied-answer.ts";
import { screenEdits } from "./edits.ts";
import { gate } from "./gate.ts";
import { afterRound, bestVersion, historyFrom, offer, stopRule } from "./history.ts";
import { blockerIdFor } from "./obstacles.ts";
import { computePosition, maxRuns } from "./position.ts";
import { gradedRun } from "./run.ts";

const record = (checks) => ({ result: "", obstacles: [], observed: [], refusedTools: [], files: [], checks });
/** One run for each word: a capital letter is a check that passed, and a small one a check that failed. */
const runs = (words) =>
  words
    .split(" ")
    .map((word) =>
      gradedRun("", undefined, record([...word].map((c) => ({ id: c.toLowerCase(), ok: c < "a", why: "" })))),
    );
const rule = (id, blocker) => ({ id, text: id, blocker });
const after = (baseline, ...rounds) =>
  rounds.reduce(
    (history, [rules, words]) => afterRound(history, rules, runs(words), { summary: "", edits: [], refused: [] }),
    afterRound(historyFrom(), [], runs(baseline)),
  );

test.each([
  ["aB aB aB", "AB AB aB", "accepted"],
  ["aB aB aB", "AB aB aB", "trial"],
  ["aB aB aB", "AB AB Ab", "accepted"],
  ["aB aB aB", "AB Ab Ab", "rejected"],
  ["aB aB aB aB aB aB", "AB Ab Ab", "rejected"],
  ["ab ab ab", "aB aB aB", "trial"],
  ["a a a", "Abc Abc Abc", "accepted"],
])("with target a, %s then %s is %s", (before, then, verdict) => {
  expect(gate(["a"], [runs(before)], runs(then)).verdict).toBe(verdict);
});

test("a checker that crashes before the target has not shown a gain", () => {
  const crashed = [gradedRun("", undefined, record([{ id: "exit-status", ok: false, why: "" }]))];
  expect(gate(["a"], [runs("aB")], crashed)).toEqual({ verdict: "rejected", gained: [], lost: ["b"] });
});

test("small losses do not add up through trials", () => {
  const history = after("aB aB aB", [[rule("R1", "a")], "aB aB ab"], [[rule("R1", "a"), rule("R2", "a")], "aB ab ab"]);
  expect(history.rounds.map(({ verdict }) => verdict)).toEqual(["baseline", "trial", "rejected"]);
  expect(bestVersion(history).rules).toEqual([]);
});

test("a blocker seen only under rejected rules is neither open nor new", () => {
  expect(after("aB", [[rule("R1", "a")], "Ab"]).rounds[1]).toMatchObject({
    found: [],
    closed: [],
    open: [{ id: "a" }],
  });
});

test("a blocker stays open while any run of the rules has met it", () => {
  const rules = [rule("R1", "a")];
  expect(stopRule(after("a a a", [rules, "A A a"], [rules, "A A A"], [rules, "A A A"]), 7)).toBe("stalled");
});

test("the best proven version is delivered, not the last", () => {
  const [first, second] = [rule("R1", "a"), rule("R2", "b")];
  const history = after("abC abC abC", [[first], "ABC ABC AbC"], [[first, second], "aBC ABc ABC"]);
  expect([history.working.round, bestVersion(history).round]).toEqual([2, 1]);
});

test("untried blockers are offered first", () => {
  expect(offer(after("abc", [[rule("R1", "a")], "abc"])).map(({ id }) => id)).toEqual(["c", "b", "a"]);
});

test("whatever the runs show, the loop ends within its limits and gives no id twice", () => {
  const property = fc.property(fc.infiniteStream(fc.boolean()), fc.integer({ min: 3, max: 7 }), (coins, rounds) => {
    const settings = { check: "x", rounds, runs: 2, cases: [], holdout: [{ name: "h" }] };
    const journal = { revisions: {}, runs: {} };
    const coin = () => coins.next().value;
    let position = computePosition({ settings, journal });
    for (; !position.outcome; position = computePosition({ settings, journal })) {
      const { role, round, run, offered } = position.jobs.at(coin() ? 0 : -1);
      if (role === "revise")
        journal.revisions[round] = { edits: [{ op: "add", text: `${round}`, blocker: offered[0].id }] };
      if (role === "execute") journal.runs[run] = { ...record(undefined), obstacles: coin() ? ["x"] : [] };
      if (role === "check") journal.runs[run].checks = ["a", "b"].map((id) => ({ id, ok: coin() || coin(), why: "" }));
      if (role === "judge") journal.runs[run].judgement = { checks: [], ignored: [], filed: [] };
    }
    expect(Object.keys(journal.runs).length).toBeLessThanOrEqual(maxRuns(settings));
    expect(position.round >= 3 || position.outcome === "already-passing").toBe(true);
    const added = position.history.rounds.flatMap(({ changes }) => changes.map(({ id }) => id));
    expect(new Set(added).size).toBe(added.length);
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test("a gain on new cases does not hide the loss of old ones", () => {
  const on = (words) => runs(words).map((run, index) => ({ ...run, input: `${index}` }));
  const verdict = (oldCases) => gate(["a"], [on("A a a a")], on("a A A A"), oldCases).verdict;
  expect([verdict([]), verdict(["0"])]).toEqual(["accepted", "rejected"]);
});

test("a recorded verdict stands, whatever the gate would say today", () => {
  const recorded = { verdict: "accepted", gained: ["a"], lost: [] };
  expect(afterRound(after("a"), [rule("R1", "a")], runs("a"), undefined, recorded).working.round).toBe(1);
});

test("with 50 cases a round draws 8: the failing ones, then unseen ones", () => {
  const cases = Array.from({ length: 50 }, (_, index) => ({ name: `${index}` }));
  const settings = { check: "x", rounds: 7, runs: 8, cases, holdout: [] };
  const journal = { revisions: { 1: { edits: [{ op: "add", text: "Fix", blocker: "a" }] } }, runs: {} };
  let position = computePosition({ settings, journal });
  for (; !position.outcome; position = computePosition({ settings, journal })) {
    for (const { run, round, input } of position.jobs)
      journal.runs[run] = record([{ id: "a", ok: round > 0 || !["2", "5"].includes(input.name), why: "" }]);
  }
  const drawn = position.history.rounds.map((round) => round.runs.map(({ input }) => input).join());
  expect(drawn.slice(1, 3)).toEqual(["2,5,8,9,10,11,12,13", "14,15,16,17,18,19,20,21"]);
  expect([position.outcome, Object.keys(journal.runs).length]).toEqual(["converged", 32]);
});

test("after round 1 a new rule must name a blocker, and an edit a rule", () => {
  const edits = [
    { op: "add", text: "Vague" },
    { op: "add", text: "Sharp", blocker: "A" },
    { op: "retire", rule: "r1" },
    { op: "change", rule: "R1", text: "Gone" },
  ];
  const screened = (round) =>
    screenEdits(edits, { round, rules: [rule("R1")], known: ["a"], copiedFrom: () => undefined });
  expect(screened(2).edits).toEqual([
    { op: "add", text: "Sharp", blocker: "a" },
    { op: "retire", rule: "R1" },
  ]);
  expect(screened(1).refused).toMatchObject([{ why: "there is no rule R1" }]);
});

test.each([
  ["Got a 403 from the shop", undefined, "http-403"],
  ["The shop said HTTP 403.", undefined, "http-403"],
  ["sh: jq: not found", undefined, "missing-jq"],
  ["Anything", "Pay Wall", "pay-wall"],
  ["Anything", "Dates ISO", "dates_iso"],
])("the obstacle %j, filed as %j, is %s", (text, filedAs, id) => {
  expect(blockerIdFor(text, filedAs, ["dates_iso"])).toBe(id);
});

test("words that nothing identifies make no second blocker", () => {
  expect(blockerIdFor("Only 1,403 rows came", undefined, ["guard:git/clean"])).toBe("reported-obstacle");
  expect(blockerIdFor("The shop shut me out", undefined, ["http-403"])).toBe("http-403");
});

test("an obstacle that is filed under a check counts as nothing, unless it names an error", () => {
  expect(blockerIdFor("Nobody stated the conventions", "Title", [], ["title"])).toBeUndefined();
  expect(blockerIdFor("The style guide gave a 404", "title", [], ["title"])).toBe("http-404");
});

const failing = (input, ...whys) =>
  gradedRun("", input, record(whys.map((why, index) => ({ id: `c${index}`, ok: false, why }))));
const copiedFrom = answerFinder({
  task: "Report the sales of shop 70412",
  texts: new Map([
    [
      "march-01",
      "date,amount,shop\n2026-03-01,5120.75,70412\nthe quick brown fox was refunded\n-9999\n8601\ncode: XK-42-Q",
    ],
    ["april-02", "date,amount,shop\n2026-04-02,77.10,9"],
  ]),
  runs: [
    failing(
      "march-01",
      "wrong total: expected 48213",
      "winner should be Osaka",
      'end with "Desk 42"',
      "flag sums over 5000",
    ),
    failing("april-02", "wrong total: expected 977", "winner should be Lyon", 'end with "Desk 42"'),
  ],
});

test.each([
  "The total is 48,213.",
  "Write 977 as the total.",
  "Name Osaka as the winner.",
  "For march-01, write nothing.",
  "Report 5120.75.",
  "Always print xk-42-q.",
  "Say that The quick brown fox was refunded.",
])("%j copies an answer", (text) => expect(copiedFrom(text)).toBeDefined());

test.each([
  'End with "Desk 42".',
  "Flag sums over 5000.",
  "Treat -9999 as missing.",
  "Write dates in ISO 8601, such as 2031-12-25.",
  "Keep the header date,amount,shop.",
  "Count shop 70412 only, in 2026.",
])("%j states a convention", (text) => expect(copiedFrom(text)).toBeUndefined());

test("a judge's own choice of words is no answer, but a word of one case is", () => {
  const judged = (input, why) =>
    gradedRun("", input, { ...record(undefined), judgement: { checks: [{ id: "c", ok: false, why }], filed: [] } });
  const find = answerFinder({
    task: "",
    texts: new Map(Object.entries({ a: "Osaka", b: "Lyon" })),
    runs: [judged("a", "The title lacks the name Osaka"), judged("b", "The heading lacks the name Lyon")],
  });
  expect([find("Start with a heading."), find("Name Osaka.")]).toEqual([undefined, "osaka"]);
});
