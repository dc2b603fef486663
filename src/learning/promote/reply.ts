import * as v from "valibot";
import { unique } from "../../lib/list.ts";
import { oneLine } from "../../lib/text.ts";
import { askedIn } from "../proposals/session.ts";
import { readReply } from "../steps/reply.ts";
import type { ReplyReader } from "../steps/step.ts";
import { asProhibition } from "./prose/prohibitions.ts";
import type { Batch, ModelAnswer, NumberedProhibition } from "./session.ts";

const text = v.pipe(v.string(), v.nonEmpty());

const REPLY = v.object({
  answers: v.array(
    v.object({
      for: v.nullish(v.union([text, v.array(text)])),
      quote: v.nullish(text),
      line: v.nullish(v.number()),
      rules: v.nullish(v.array(v.record(v.string(), v.unknown())), []),
      enforced: v.nullish(v.array(text), []),
      advice: v.nullish(v.string()),
      skip: v.nullish(v.boolean()),
    }),
  ),
});

export interface Reply {
  /** By the id of the prohibition. */
  answers: Record<string, ModelAnswer>;
  /** Prohibitions that the model found and the search of the prose had missed. */
  found: NumberedProhibition[];
}

const MIN_QUOTE = 6;

/** The prohibition that a quotation stands for, if the batch's prose really holds it. */
function quoted(
  quote: string,
  near: number,
  { file, lines, firstLine }: Batch,
): Omit<NumberedProhibition, "id"> | undefined {
  const wanted = oneLine(quote.normalize("NFC"));
  const flat = lines.map(oneLine);
  const starts = flat.flatMap((line, index) => {
    const at = line ? oneLine(flat.slice(index, index + 10).join(" ")).indexOf(wanted) : -1;
    return at >= 0 && at < line.length ? firstLine + index : [];
  });
  const [line] = starts.sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  return line === undefined || wanted.length < MIN_QUOTE ? undefined : { file, ...asProhibition(wanted, line) };
}

/** Reads a reply to one batch. A well-formed reply with gaps is sent back once, and then accepted as it is. */
export function readerFor(batch: Batch, known: NumberedProhibition[]): ReplyReader<Reply> {
  const asked = askedIn(batch);
  return (replyText, attempt) => {
    const parsed = readReply(REPLY, replyText);
    if ("problem" in parsed) return parsed;
    const reply: Reply = { answers: {}, found: [] };
    const faults: string[] = [];

    const idsOfQuote = (quote: string, near: number): string[] => {
      const item = quoted(quote, near, batch);
      if (!item) {
        faults.push(`The quote ${JSON.stringify(quote.slice(0, 80))} is not in ${batch.file} word for word.`);
        return [];
      }
      const same = [...known, ...reply.found].find(
        (each) =>
          each.file === item.file &&
          (each.text.includes(item.text) || item.text.startsWith(each.text)) &&
          Math.abs(each.line - item.line) < 10,
      );
      if (same) return asked.includes(same.id) || reply.found.includes(same) ? [same.id] : [];
      // A second reply fixes the first, and adds nothing to it.
      if (batch.first) return [];
      reply.found.push({ id: `Q${batch.number}.${reply.found.length + 1}`, ...item });
      return reply.found.slice(-1).map(({ id }) => id);
    };
    const idsNamed = (ids: string[]): string[] => {
      const strays = ids.filter((id) => !asked.includes(id));
      if (strays.length > 0) faults.push(`This step does not ask about ${strays.join(", ")}.`);
      return ids.filter((id) => asked.includes(id));
    };

    for (const { for: named, quote, line, rules, enforced, advice, skip } of parsed.reply.answers) {
      if (!named && !quote) faults.push('Each answer needs "for", or else a "quote".');
      if (!(rules.length || enforced.length || advice || skip)) continue;
      for (const id of named ? idsNamed([named].flat()) : quote ? idsOfQuote(quote, line ?? 0) : []) {
        const earlier = reply.answers[id];
        reply.answers[id] = {
          rules: [...(earlier?.rules ?? []), ...rules],
          enforced: [...(earlier?.enforced ?? []), ...enforced],
          advice: advice || earlier?.advice,
        };
      }
    }
    const missing = asked.filter((id) => !reply.answers[id]);
    if (missing.length > 0)
      faults.push(`There is no "rules", "enforced", "advice" or "skip" for ${missing.join(", ")}.`);
    const isUseless = missing.length === asked.length && reply.found.length === 0;
    return faults.length > 0 && (attempt === 1 || isUseless) ? { problem: unique(faults).join(" ") } : { reply };
  };
}
