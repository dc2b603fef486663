/** A fault that the user can fix. Its message names the file, the cause and the fix, and is shown with no stack. */
export class UserError extends Error {
  /** 1 for a failure; 2 for bad usage or a policy that cannot be read. */
  readonly exitCode: 1 | 2;

  constructor(message: string, exitCode: 1 | 2 = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Whether the disk, git or the like failed. Node's own `ERR_…` codes are for bugs. */
export const isSystemError = (error: unknown): boolean => /^E[A-Z0-9]+$/.test(codeOf(error) ?? "");
