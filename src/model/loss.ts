/** Local work that a call would discard. */
export type Loss =
  /** Files under these absolute paths. */
  { kind: "files"; paths: string[] };
