import { execFile } from "node:child_process";
import http from "node:http";
import path from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { BIN, scratch } from "./support/scratch.ts";

let requests = [];
let status = 200;
const server = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray());
  if (status === 200) requests.push({ url: request.url, headers: request.headers, body });
  response.writeHead(status).end();
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
afterAll(() => server.close());
beforeEach(() => {
  [requests, status] = [[], 200];
});

const OTEL = {
  OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
  OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
};
const records = () => requests.flatMap(({ body }) => JSON.parse(body).resourceLogs[0].scopeLogs[0].logRecords);
const bash = (place, command) =>
  place.hook({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }, [], { env: OTEL });

/** The receiver lives in this process, so the sender must not block it. */
const send = (place, env = {}) =>
  new Promise((resolve) => {
    const options = { cwd: place.project, env: { ...place.env, ...OTEL, ...env } };
    execFile(process.execPath, [BIN, "log", "--send"], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

test("each entry is sent once, masked, and waits while the collector refuses", async () => {
  const place = scratch({}, { name: "shop" });
  bash(place, "curl -H 'Authorization: Bearer hunter2hunter2' -d x=1 https://api.example.com/items");
  status = 401;
  expect(await send(place)).toMatchObject({ status: 1, stderr: expect.stringContaining("did not take the log") });

  status = 200;
  await send(place, { OTEL_EXPORTER_OTLP_HEADERS: "x-team=web%20shop" });
  expect(requests).toMatchObject([{ url: "/v1/logs", headers: { "x-team": "web shop" } }]);
  expect(String(requests[0].body)).not.toContain("hunter2");
  const [record] = records();
  expect(record).toMatchObject({ severityText: "WARN", body: { stringValue: "curl" } });
  expect(Object.fromEntries(record.attributes.map(({ key, value }) => [key, value.stringValue]))).toMatchObject({
    "rulesmith.project": "shop",
    "rulesmith.rule": "http/write",
  });

  bash(place, "git status");
  await send(place, { OTEL_EXPORTER_OTLP_PROTOCOL: "" });
  expect(requests[1].headers["content-type"]).toBe("application/x-protobuf");
  expect(["git status", "http/write"].map((text) => requests[1].body.includes(text))).toEqual([true, false]);
});

test.each([
  [{ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, "grpc is not supported"],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "" }, "Set OTEL_EXPORTER_OTLP_ENDPOINT"],
])("%j is refused with its fix", (env, fix) => {
  expect(scratch().rulesmith(["log", "--send"], { env: { ...OTEL, ...env } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(fix),
  });
});

test("a project's policy turns sending on for its own install, and not for a person's", async () => {
  const place = scratch({ ".rulesmith/policy.yaml": "version: 1\nsend_log: true\n" });
  const start = (launcher, session_id) =>
    place.run(process.execPath, [launcher, "hook"], {
      env: OTEL,
      input: JSON.stringify({ hook_event_name: "SessionStart", session_id }),
    });
  // A failed attempt leaves a notice, which only an install that would send gives.
  place.rulesmith(["init", "--user"]);
  place.rulesmith(["init"]);
  bash(place, "git status");
  place.rulesmith(["log", "--send"]);
  expect(start(path.join(place.home, ".config/rulesmith/runtime/rulesmith.cjs"), "a")).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(start(".rulesmith/runtime/rulesmith.cjs", "b").stdout).toContain("waiting to be sent");
  await vi.waitFor(() => expect(place.has(".rulesmith/local/log-unsent.txt")).toBe(false), 60_000);
  expect(records().map(({ body }) => body.stringValue)).toEqual(["git status"]);
});
