// The four wire formats that the clients speak, each reduced to a conversation in and one turn out.

export interface ToolCall {
  id: string;
  name: string;
  /** Codex names an MCP server apart from its tool. */
  namespace?: string;
  /** A string goes to a free-form tool, such as Codex's `apply_patch`. */
  input: object | string;
}

export interface Turn {
  id: string;
  text: string | undefined;
  calls: ToolCall[];
  /** Anthropic's token counts, over the defaults. */
  usage?: Record<string, number>;
}

export interface Conversation {
  /** The text of each user message, oldest first. */
  prompts: string[];
  /** What each tool call gave, by its id. */
  results: Map<string, string>;
  tools: string[];
}

export interface Wire {
  path: RegExp;
  read(body): Conversation;
  /** One JSON body, or a list of server-sent events. */
  write(turn: Turn, body, path: string): object | (object | string)[];
}

const textOf = (content): string =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");
const promptsOf = (messages): string[] =>
  messages
    .filter(({ role }) => role === "user")
    .map(({ content, parts }) => textOf(content ?? parts).trim())
    .filter(Boolean);

const anthropic: Wire = {
  path: /\/messages$/,
  read: ({ messages, tools = [] }) => ({
    prompts: promptsOf(messages),
    results: new Map(
      messages
        .flatMap(({ content }) => content)
        .filter(({ type }) => type === "tool_result")
        .map((block) => [block.tool_use_id, textOf(block.content)]),
    ),
    tools: tools.map(({ name }) => name),
  }),
  write({ id, text, calls, usage: counts }, { model, stream }) {
    const usage = { input_tokens: 100, output_tokens: 20, ...counts };
    const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
    const message = { id, type: "message", role: "assistant", model, usage };
    const blocks = [
      ...(text === undefined ? [] : [{ type: "text", text }]),
      ...calls.map((call) => ({ type: "tool_use", ...call })),
    ];
    if (!stream) return { ...message, content: blocks, stop_reason };
    const streamed = (block, index) => {
      const [empty, delta] =
        block.type === "text"
          ? [{ text: "" }, { type: "text_delta", text }]
          : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    };
    return [
      { type: "message_start", message: { ...message, content: [] } },
      ...blocks.flatMap(streamed),
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

const responses: Wire = {
  path: /\/responses$/,
  read: ({ input, tools = [] }) => ({
    prompts: promptsOf(input),
    results: new Map(input.filter((item) => "output" in item).map((item) => [item.call_id, textOf(item.output)])),
    tools: [...tools, ...input.flatMap((item) => item.tools ?? [])].map(({ name, type }) => name ?? type),
  }),
  write({ id, text, calls }) {
    const items = calls.map(({ id: call_id, namespace, name, input }): object =>
      typeof input === "string"
        ? { type: "custom_tool_call", id: call_id, call_id, name, input }
        : { type: "function_call", id: call_id, call_id, namespace, name, arguments: JSON.stringify(input) },
    );
    if (text !== undefined)
      items.unshift({ type: "message", id, role: "assistant", content: [{ type: "output_text", text }] });
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
    return [
      { type: "response.created", response: { id } },
      ...items.map((item, output_index) => ({ type: "response.output_item.done", output_index, item })),
      { type: "response.completed", response: { id, status: "completed", output: items, usage } },
    ];
  },
};

const chatCompletions: Wire = {
  path: /\/chat\/completions$/,
  read: ({ messages, tools = [] }) => ({
    prompts: promptsOf(messages),
    results: new Map(
      messages.filter(({ role }) => role === "tool").map((each) => [each.tool_call_id, textOf(each.content)]),
    ),
    tools: tools.map((tool) => tool[tool.type].name),
  }),
  write({ id, text, calls }, { model, stream }) {
    const tool_calls = calls.map(({ id, name, input }, index) => ({
      index,
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = { role: "assistant", content: text ?? null, ...(calls.length > 0 && { tool_calls }) };
    const choice = { index: 0, finish_reason: calls.length > 0 ? "tool_calls" : "stop" };
    const reply = { id, model, created: 0, usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 } };
    return stream
      ? [{ ...reply, object: "chat.completion.chunk", choices: [{ ...choice, delta: message }] }, "[DONE]"]
      : { ...reply, object: "chat.completion", choices: [{ ...choice, message }] };
  },
};

const gemini: Wire = {
  path: /:(streamG|g)enerateContent$/,
  read: ({ contents, tools = [] }) => ({
    prompts: promptsOf(contents),
    results: new Map(
      contents
        .flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []))
        .map(({ id, response }) => [id, Object.values(response).join("\n")]),
    ),
    tools: tools.flatMap((group) => group.functionDeclarations ?? []).map(({ name }) => name),
  }),
  write({ text, calls }, _body, path) {
    const parts = [
      ...(text === undefined ? [] : [{ text }]),
      ...calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })),
    ];
    const reply = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
    };
    return path.includes(":stream") ? [reply] : reply;
  },
};

export const WIRES = [anthropic, responses, chatCompletions, gemini];
