import fs from "node:fs";
import { generatedCommands } from "./commands.ts";

const RECORDED_PROJECT = "/Users/someone/shop";

/** A session from another machine: distinct calls with their results, of which a few are large, and some messages. Gives their number. */
export function writeTranscript(file: string, bytes: number): number {
  const commands = generatedCommands(5000);
  const descriptor = fs.openSync(file, "w");
  let calls = 0;
  for (let written = 0; written < bytes; calls++) {
    const id = `toolu_${calls}`;
    const use =
      calls % 3 === 0
        ? { name: "Read", input: { file_path: `${RECORDED_PROJECT}/src/file${calls}.ts` } }
        : { name: "Bash", input: { command: `${commands[calls % commands.length]}\necho ${calls}` } };
    const output = "a line of what the tool printed\n".repeat(calls % 1000 === 0 ? 30_000 : calls % 150);
    const line = (type: string, block: object): string =>
      `${JSON.stringify({ type, cwd: RECORDED_PROJECT, gitBranch: `topic-${calls >> 9}`, message: { content: [block] } })}\n`;
    written += fs.writeSync(
      descriptor,
      line("assistant", { type: "tool_use", id, ...use }) +
        line("user", { type: "tool_result", tool_use_id: id, content: output }) +
        (calls % 20 === 0 ? line("user", { type: "text", text: `Now go on with item ${calls}.` }) : ""),
    );
  }
  fs.closeSync(descriptor);
  return calls;
}
