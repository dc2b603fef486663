export type KeyPath = (string | number)[];

/** What is wrong with one value of a policy. `at` leads to the value, so that its line can be found. */
export class ValueError extends Error {
  readonly at: KeyPath;

  constructor(at: KeyPath, message: string) {
    super(message);
    this.at = at;
  }
}
