import { isObject, valueAt } from "../../lib/table.ts";

/** A payload that cannot be understood. Its message names the field. */
export class PayloadError extends Error {}

const called = (name: string | undefined): string => (name ? `\`${name}\`` : "it");

/** A JSON object from a client, read field by field. Null counts as absent. */
export class Payload {
  readonly values: Record<string, unknown>;
  private readonly name: string | undefined;

  constructor(value: unknown, name?: string) {
    if (!isObject(value)) throw new PayloadError(`${called(name)} is not a JSON object`);
    this.values = value;
    this.name = name;
  }

  static parse(text: string, name?: string): Payload {
    if (text.trim() === "") throw new PayloadError(`${called(name)} is empty`);
    let value: unknown;
    try {
      value = JSON.parse(text.trimStart());
    } catch {
      // The parser's own message quotes the text, which may hold a secret.
      throw new PayloadError(`${called(name)} is not valid JSON`);
    }
    return new Payload(value, name);
  }

  get(key: string): unknown {
    return this.values[key] ?? undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** Text that a verdict rests on, under the first of its names that is present. */
  text(...keys: [string, ...string[]]): string {
    const key = keys.find((each) => this.has(each)) ?? keys[0];
    const value = this.get(key);
    if (typeof value !== "string") throw this.fault(key, "text");
    return value;
  }

  /** The same, where it may be left out. */
  optionalText(...keys: string[]): string | undefined {
    const key = keys.find((each) => this.has(each));
    return key === undefined ? undefined : this.text(key);
  }

  /** Text that no verdict rests on: any other value counts as absent. */
  hint(...path: string[]): string | undefined {
    const value = valueAt(this.values, ...path);
    return typeof value === "string" ? value : undefined;
  }

  /** One text or a list of them. */
  texts(key: string): string[] {
    const values = [this.get(key)].flat();
    if (!values.every((value) => typeof value === "string")) throw this.fault(key, "text");
    return values;
  }

  /** The same, under whichever of its names are present. */
  optionalTexts(...keys: string[]): string[] {
    return keys.flatMap((key) => (this.has(key) ? this.texts(key) : []));
  }

  object(key: string): Payload {
    if (!this.has(key)) throw this.fault(key, "a JSON object");
    return new Payload(this.get(key), this.nameOf(key));
  }

  /** A tool's arguments: an object, that object as JSON text, or the bare text of a patch. */
  toolArguments(key: string): Payload {
    const text = this.hint(key);
    if (text === undefined) return this.object(key);
    return text.trimStart().startsWith("{") ? Payload.parse(text, key) : new Payload({ patch: text }, key);
  }

  objects(key: string): Payload[] {
    const values = this.get(key);
    if (!Array.isArray(values)) throw this.fault(key, "a list");
    return values.map((value, index) => new Payload(value, `${this.nameOf(key)}[${index}]`));
  }

  private nameOf(key: string): string {
    return this.name ? `${this.name}.${key}` : key;
  }

  private fault(key: string, wanted: string): PayloadError {
    return new PayloadError(`\`${this.nameOf(key)}\` is ${this.has(key) ? `not ${wanted}` : "missing"}`);
  }
}
