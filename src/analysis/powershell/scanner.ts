import { MAX_DEPTH, nestedTooDeeply } from "../bash/frame.ts";

/** The text is not PowerShell that the parser knows. */
export class ParseFailure extends Error {}

export const NUMBER = /(?:0x[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?|\.\d+)[dl]?(?:[kmgtp]b)?(?![\w\\])/iy;
const SPACE = /(?:[^\S\n]+|`\r?\n|<#[\s\S]*?(?:#>|$)|#[^\n]*)/y;

/** A position in a script. PowerShell's tokens depend on where they stand, so the parser asks for what may come next. */
export class Scanner {
  position = 0;
  /** Where the last whole argument of the outermost command ended. A broken command is read up to here. */
  lastArgument = 0;
  /** How many commands enclose this position. */
  openCommands = 0;
  readonly source: string;
  private depth = 0;

  constructor(source: string) {
    this.source = source;
  }

  /** The next character, or nothing at the end. */
  get next(): string {
    return this.source[this.position] ?? "";
  }

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.position;
    return pattern.test(this.source);
  }

  /** Moves past a sticky pattern, if it matches here. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  expect(pattern: RegExp): RegExpExecArray {
    const match = this.take(pattern);
    if (!match) throw new ParseFailure();
    return match;
  }

  /** Moves past spaces and comments, up to the end of the line. */
  skipSpace(): this {
    while (this.take(SPACE));
    return this;
  }

  skipLines(): this {
    while (this.skipSpace().take(/\n/y));
    return this;
  }

  /** As `take`, for what may also stand on a later line. Without a match, it stays where it was. */
  takeAfterLines(pattern: RegExp): RegExpExecArray | null {
    const { position } = this;
    const match = this.skipLines().take(pattern);
    if (!match) this.position = position;
    return match;
  }

  since(start: number): string {
    return this.source.slice(start, this.position).trim();
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw nestedTooDeeply();
    try {
      return parse();
    } finally {
      this.depth--;
    }
  }
}
