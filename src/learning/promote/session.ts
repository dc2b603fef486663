import { UserError } from "../../lib/errors.ts";
import { type Batch as AnyBatch, type Session, VERSION } from "../proposals/session.ts";
import type { Document, SourcedProhibition } from "./sources.ts";

const MAX_PROHIBITIONS = 2000;
/** The size of one step: few enough prohibitions to answer with care, and prose that fits any model's context. */
const MAX_ITEMS = 30;
const MAX_CHARACTERS = 40_000;

export interface NumberedProhibition extends SourcedProhibition {
  id: string;
}

/** What a model said of one prohibition. An empty answer means that the sentence forbids nothing. */
export interface ModelAnswer {
  rules: Record<string, unknown>[];
  /** Commands that break the prohibition, and that the model says Guard stops already. */
  enforced: string[];
  advice?: string;
}

/** A stretch of one file, with the prohibitions in it. */
export interface Batch extends AnyBatch<ModelAnswer> {
  file: string;
  firstLine: number;
  lines: string[];
}

export interface PromoteSession extends Session {
  files: string[];
  forge?: string;
  items: NumberedProhibition[];
  batches: Batch[];
}

function splitIntoBatches({ file, text }: Document, open: NumberedProhibition[]): Omit<Batch, "number">[] {
  const batches: Omit<Batch, "number">[] = [];
  const here = open.filter((item) => item.file === file);
  const counts = new Map<number, number>();
  for (const { line } of here) counts.set(line, (counts.get(line) ?? 0) + 1);
  let room = { characters: 0, items: 0 };
  for (const [index, line] of text.split("\n").entries()) {
    const items = counts.get(index + 1) ?? 0;
    if (batches.length === 0 || room.characters < line.length || (items > 0 && room.items < items)) {
      batches.push({ file, firstLine: index + 1, lines: [], asked: [] });
      room = { characters: MAX_CHARACTERS, items: MAX_ITEMS };
    }
    batches.at(-1)?.lines.push(line.slice(0, MAX_CHARACTERS));
    room = { characters: room.characters - line.length, items: room.items - items };
  }
  for (const batch of batches) {
    const holds = ({ line }: NumberedProhibition): boolean =>
      line >= batch.firstLine && line < batch.firstLine + batch.lines.length;
    batch.asked = here.filter(holds).map(({ id }) => id);
  }
  return batches.filter(({ asked }) => asked.length > 0);
}

/** Plans the steps. Only prohibitions that are `open` are put to the model. */
export function newSession(
  documents: Document[],
  isOpen: (item: NumberedProhibition) => boolean,
  forge?: string,
): PromoteSession {
  const items = documents
    .flatMap(({ prohibitions }) => prohibitions)
    .map((each, index) => ({ id: `P${index + 1}`, ...each }));
  if (items.length > MAX_PROHIBITIONS) {
    throw new UserError(
      `These files hold ${items.length} prohibitions, and one run takes ${MAX_PROHIBITIONS}. Name fewer files, or split them.`,
      2,
    );
  }
  const open = items.filter(isOpen);
  const batches = documents.flatMap((document) => splitIntoBatches(document, open));
  return {
    version: VERSION,
    files: documents.map(({ file }) => file),
    forge,
    items,
    batches: batches.map((batch, index) => ({ number: index + 1, ...batch })),
  };
}
