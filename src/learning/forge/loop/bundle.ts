import type { LearnedRule } from "../state/schema.ts";

/** Where a workdir has the skill's files. */
export const SKILL = "skill";
export const SKILL_FOLDERS = ["scripts", "references", "assets"];

const FOLDER = `(?:${SKILL_FOLDERS.join("|")})`;
const PART = "[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}_.-]{0,98}[\\p{L}\\p{N}_])?";
const FILE_PATH = new RegExp(`^${FOLDER}(?:/${PART}){1,5}$`, "u");
const MENTION = new RegExp(`(?<![\\w/-])(?:\\./)?${SKILL}/(${FOLDER}(?:/[\\w.-]*\\w)*)`, "g");

export const isSkillPath = (file: string): boolean => FILE_PATH.test(file);

export const isFile = ({ id }: Pick<LearnedRule, "id">): boolean => id.includes("/");
export const filesIn = <Entry extends LearnedRule>(bundle: Entry[]): Entry[] => bundle.filter(isFile);
export const rulesIn = <Entry extends LearnedRule>(bundle: Entry[]): Entry[] => bundle.filter((each) => !isFile(each));

/** The skill's files and folders that a text names. */
export const mentionedPaths = (text: string): string[] => [...text.matchAll(MENTION)].map(([, file = ""]) => file);

/** A text that names the skill's files where they are installed. */
export const withSkillAt = (text: string, folder: string): string =>
  text.replace(MENTION, (_, file: string) => `${folder}/${file}`);

/** The highest number among rule ids. */
export const lastId = (ids: string[]): number => Math.max(0, ...ids.map((id) => Number(/^R(\d+)$/.exec(id)?.[1] ?? 0)));
