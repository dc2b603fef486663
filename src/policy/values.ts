// The kinds of value that a policy file is made of, each with the words for its error message.
import * as v from "valibot";

export const KEYS_AND_VALUES = "must hold keys and values";

export const text = v.pipe(v.string("must be text"), v.regex(/\S/, "must not be empty"));
export const integerFrom = (min: number) =>
  v.pipe(v.number("must be a number"), v.integer("must be a whole number"), v.minValue(min, `must be ${min} or more`));
export const flag = v.boolean("must be true or false");

export const count = integerFrom(1);
/** YAML reads `777` and `-9` as numbers. */
const word = v.union([text, v.number()], "must be text");
export const listOf = <Item extends v.GenericSchema>(item: Item) => v.array(item, "must be a list");
export const words = v.union([word, listOf(word)], "must be text, or a list of texts");
export const alternatives = v.union(
  [word, v.pipe(listOf(word), v.minLength(1, "must not be an empty list"))],
  "must be text, or a list of texts",
);
export const oneOf = <const Options extends string[]>(...options: Options) =>
  v.picklist(options, `must be one of ${options.join(", ")}`);
export const required = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.pipe(schema, v.description(description));
export const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(required(schema, description));

export type Words = v.InferOutput<typeof words>;

export const toList = (value: Words | undefined): string[] => [value ?? []].flat().map(String);

/** The host alone, since people paste whole URLs where a host is wanted. */
export const bareHost = (text: string): string => text.toLowerCase().replace(/^\w+:\/\/|\/.*$|:\d+(?=\/|$)/g, "");
