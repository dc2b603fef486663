import { frequencyIn } from "../skill/schedule.ts";

/** How a sentence that says what counts as success opens. */
const SUCCESS_OPENING =
  /(?=\S)(?<=^|[.;\n。；]\s*)(?:(?:success|done|good)(?: criteria)?(?: means| is| =|:)|it(?:'s| is) (?:a success|done|good) (?:when|if)|成功(?:条件|の基準|标准|的标准)?[は是:：])\s*/i;
const SENTENCE_END = /[.;](?=\s|$)|[\n。；]|$/;

const EXAMPLES = /(?<=^|[.;,\n。；]\s*)(?:the |my |past )?examples are in +(?:"([^"]+)"|(\S*[^\s.,;]))[.,;]?/i;

/** Splits the answer to Forge's opening question. */
export function parseIntake(answer: string): { task: string; success?: string; every?: string; examples?: string } {
  const [sentence = "", quoted, bare] = EXAMPLES.exec(answer) ?? [];
  return { ...splitSuccess(answer.replace(sentence, "")), examples: quoted ?? bare };
}

/** Text that is not clearly the success criterion stays in the task. */
function splitSuccess(answer: string): { task: string; success?: string; every?: string } {
  const opening = SUCCESS_OPENING.exec(answer);
  const before = answer.slice(0, opening?.index).trim();
  if (!opening || !before) return { task: answer.trim(), every: frequencyIn(answer) || undefined };
  const rest = answer.slice(opening.index + opening[0].length);
  const end = rest.search(SENTENCE_END);
  const task = `${before} ${rest.slice(end + 1).trim()}`.trim();
  return { task, success: rest.slice(0, end), every: frequencyIn(task) || frequencyIn(answer) || undefined };
}
