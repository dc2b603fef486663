import { type ParseError, parse } from "jsonc-parser";
import { parse as parseStrictToml } from "smol-toml";

/** JSON that may hold comments, and trailing commas if those are allowed. Undefined if it does not parse. */
export function parseJsonc(text: string, allowTrailingComma: boolean): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma });
  return errors.length === 0 ? value : undefined;
}

/** Undefined if the text does not parse. */
export function parseToml(text: string): Record<string, unknown> | undefined {
  try {
    return parseStrictToml(text, { integersAsBigInt: "asNeeded" });
  } catch {
    return undefined;
  }
}
