export interface BenchOptions {
  /** How often to run a command that takes a moment. */
  runs: number;
  /** A file of JSON lines with a `command` each. */
  commands?: string;
}

/** The default export of `bench/<topic>.ts`. */
export type Topic = (options: BenchOptions) => void | Promise<void>;
