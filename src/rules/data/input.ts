import type { Call } from "../../core/call.ts";

/** The text on the line that reaches a call's standard input, directly or down a pipeline. */
export function inputOf(call: Call): string[] {
  if (call.stdin !== undefined) return [call.stdin];
  return call.inputs.flatMap(({ program, args, stdin }) => {
    if (program === "cat" || program === "tee") return stdin ?? [];
    if (program !== "echo" && program !== "printf") return [];
    const words = args.filter((arg) => !/^-[neE]+$/.test(arg)).map((arg) => arg.replaceAll("\\n", "\n"));
    return program === "echo" ? words.join(" ") : words;
  });
}
