import type { Redirection } from "unbash";
import type { FileUse } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { fileUse, writeOf } from "./file-use.ts";
import type { Frame, Stream } from "./frame.ts";
import { textOfFiles } from "./output.ts";
import { isScreen } from "./transfers.ts";
import { type Expander, SUBSTITUTED_FILE } from "./words.ts";

export interface Redirects {
  input: Stream | undefined;
  /** Standard output goes to a file, and not onwards. */
  takesOutput: boolean;
  /** That file is not the screen under another name. */
  hidesOutput: boolean;
  discardsOutput: boolean;
  /** The files that are read and written, given what the command prints. */
  fileUses(output: Stream): FileUse[];
}

export function readRedirects(nodes: readonly Redirection[], words: Expander, frame: Frame): Redirects {
  const { cwd } = frame.state;
  const reads: FileUse[] = [];
  const writes: { target: string; append: boolean; output: boolean }[] = [];
  let input: Stream | undefined;
  for (const node of nodes) {
    const inputsBefore = words.inputs.length;
    const target = node.type === "HereDoc" ? words.hereDoc(node) : node.target ? words.text(node.target) : UNKNOWN;
    const from = words.inputs.slice(inputsBefore);
    if (node.type !== "Redirect") {
      input = { text: node.type === "HereString" ? `${target}\n` : target, from };
    } else if (node.operator === "<" || node.operator === "<>") {
      input = target === SUBSTITUTED_FILE ? words.substituted : textOfFiles([target], frame);
      reads.push(fileUse("read", cwd, target));
    } else if (node.operator !== "<&" && !(node.operator === ">&" && /^(\d+-?|-)$/.test(target))) {
      const output = !node.descriptor || (node.descriptor.type === "FileDescriptor" && node.descriptor.value === 1);
      writes.push({ target, append: node.operator.endsWith(">>"), output });
    }
  }
  return {
    input,
    takesOutput: writes.some(({ output }) => output),
    hidesOutput: writes.some(({ output, target }) => output && !isScreen(target) && target !== SUBSTITUTED_FILE),
    discardsOutput: writes.findLast(({ output }) => output)?.target === "/dev/null",
    fileUses: (printed) => [
      ...reads,
      ...writes.flatMap(({ target, append, output }) => writeOf(cwd, target, append, output ? printed : undefined)),
    ],
  };
}
