import pinyin from "tiny-pinyin";

const FILLER = /^(?:的|把|请|帮我|我|我们|和|并|一份)$/;

/** Chinese characters as pinyin, word by word. */
export const inPinyin = (characters: string): string =>
  [...new Intl.Segmenter("zh", { granularity: "word" }).segment(characters)]
    .flatMap(({ segment }) => (FILLER.test(segment) ? [] : pinyin.convertToPinyin(segment)))
    .join(" ");
