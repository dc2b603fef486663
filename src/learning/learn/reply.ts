import * as v from "valibot";
import { clip, oneLine, printable } from "../../lib/text.ts";
import { askedIn } from "../proposals/session.ts";
import { readReply } from "../steps/reply.ts";
import type { ReplyReader } from "../steps/step.ts";
import { type Excerpt, excerptsNamed, type LearnBatch, type LearnSession, type Lesson } from "./session.ts";

const MAX_LINE = 300;
const text = v.pipe(v.string(), v.trim(), v.nonEmpty());
const ids = v.pipe(
  v.union([text, v.array(text)]),
  v.transform((given) => [given].flat()),
);

const REPLY = v.object({
  lessons: v.array(
    v.object({
      for: v.pipe(ids, v.nonEmpty("must name an excerpt")),
      offending: v.nullish(ids, []),
      rule: v.nullish(v.record(v.string(), v.unknown())),
      line: text,
    }),
  ),
});

/** By the id of the excerpt. Most have no lesson. */
export type Reply = Record<string, Lesson[]>;

/** How the model names a call that comes before a message. */
export const callId = ({ id }: Excerpt, index: number): string => `${id}.${index + 1}`;

export function readerFor(batch: LearnBatch, session: LearnSession): ReplyReader<Reply> {
  const asked = askedIn(batch);
  const refs = new Map(
    excerptsNamed(asked, session).flatMap((excerpt) =>
      excerpt.before.map(({ ref }, index) => [callId(excerpt, index), ref]),
    ),
  );
  return (replyText) => {
    const parsed = readReply(REPLY, replyText);
    if ("problem" in parsed) return parsed;
    const { lessons } = parsed.reply;
    const strays = lessons.flatMap((lesson) => [
      ...lesson.for.filter((id) => !asked.includes(id)),
      ...lesson.offending.filter((id) => !refs.has(id)),
    ]);
    if (strays.length > 0) return { problem: `This step has no excerpt or call with the id ${strays.join(", ")}.` };

    const reply: Reply = Object.fromEntries(asked.map((id) => [id, []]));
    for (const { for: excerpts, offending, rule, line } of lessons) {
      const lesson = {
        excerpts,
        offending: offending.flatMap((id) => refs.get(id) ?? []),
        rule: rule ?? undefined,
        line: clip(oneLine(printable(line)).replace(/^[-*] /, ""), MAX_LINE),
      };
      for (const id of excerpts) reply[id]?.push(lesson);
    }
    return { reply };
  };
}
