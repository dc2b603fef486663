import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { type Conversation, type ToolCall, WIRES } from "./wire.ts";

export type Call = Omit<ToolCall, "id">;

/** One turn of the model: a tool call, several at once, a text that ends the run, or an API error. */
export type Step = Call | Call[] | { text: string; usage?: Record<string, number> } | { http: number };

export interface ModelRequest extends Conversation {
  /** The request as the client sent it. */
  body;
  /** The same as text, for asking whether the model was shown something anywhere. */
  raw: string;
}

/**
 * A list answers the requests that offer tools, in order, and then says "done"; side requests, such as for a title,
 * take nothing from it. A function answers every request, and "done" when it gives nothing.
 */
export type Script = Step[] | ((request: ModelRequest) => Step | undefined | Promise<Step | undefined>);

export interface Model {
  url: string;
  requests: ModelRequest[];
  /** Each tool call that the model made, with what it was told of it, if anything. */
  calls(): (ToolCall & { result: string | undefined })[];
  /** Throws whatever the script threw, since a client would only retry. */
  close(): void;
}

const ERROR_TYPES = { 400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error" };

function send(response: http.ServerResponse, reply, status = 200): void {
  const event = (data) =>
    `${data.type ? `event: ${data.type}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
  response.writeHead(status, { "content-type": Array.isArray(reply) ? "text/event-stream" : "application/json" });
  response.end(Array.isArray(reply) ? reply.map(event).join("") : JSON.stringify(reply));
}

const sendError = (response: http.ServerResponse, code: number): void =>
  send(
    response,
    { type: "error", error: { type: ERROR_TYPES[code] ?? "api_error", code, message: `Scripted ${code}` } },
    code,
  );

let turns = 0;

/** A scripted model on loopback, which speaks to every client. `finish` takes the place of "done". */
export async function startModel(script: Script, finish?: Call): Promise<Model> {
  const steps = Array.isArray(script) ? [...script] : [];
  const next = Array.isArray(script) ? ({ tools }) => (tools.length > 0 ? steps.shift() : undefined) : script;
  const requests: ModelRequest[] = [];
  const made: ToolCall[] = [];
  const faults: unknown[] = [];

  async function answer(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const path = incoming.url.replace(/\?.*/, "");
    const bytes = await buffer(incoming).catch(() => undefined);
    if (/count_?tokens$/i.test(path)) return send(response, { input_tokens: 100, totalTokens: 100 });
    const wire = WIRES.find((each) => each.path.test(path));
    if (!bytes || !wire || incoming.method !== "POST") return sendError(response, 404);

    const raw = String(incoming.headers["content-encoding"] === "gzip" ? zlib.gunzipSync(bytes) : bytes);
    const body = JSON.parse(raw);
    const request = { ...wire.read(body), body, raw };
    requests.push(request);
    const scripted = await next(request);
    const step = scripted ?? (finish && request.tools.includes(finish.name) ? finish : { text: "done" });
    if ("http" in step) return sendError(response, step.http);

    const id = `${process.pid}t${++turns}`;
    const calls = "text" in step ? [] : [step].flat().map((call, index) => ({ ...call, id: `toolu_${id}c${index}e` }));
    if (scripted) made.push(...calls);
    const { text, usage } = "text" in step ? step : { text: undefined, usage: undefined };
    send(response, wire.write({ id: `msg_${id}`, text, calls, usage }, body, path));
  }

  const server = http.createServer((incoming, response) =>
    answer(incoming, response).catch((error) => {
      faults.push(error);
      sendError(response, 400);
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Some clients give a call's id another start or end.
  const resultOf = (id: string) =>
    requests.flatMap(({ results }) => [...results]).find(([each]) => each.includes(id.replace("toolu_", "")))?.[1];
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    calls: () => made.map((call) => ({ ...call, result: resultOf(call.id) })),
    close() {
      server.closeAllConnections();
      server.close();
      if (faults.length > 0) throw faults[0];
    },
  };
}
