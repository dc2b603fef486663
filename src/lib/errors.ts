/** A fault that the user can fix. Its message names the file, the cause and the fix, and is shown with no stack. */
export class UserError extends Error {
  /** 1 for a failure; 2 for bad usage or a policy that cannot be read. */
  readonly exitCode: 1 | 2;
  /** The message's two parts, for a caller that shows them apart. Without `fix`, `problem` says it all. */
  readonly problem: string;
  readonly fix: string | undefined;

  constructor(problem: string, exitCode: 1 | 2 = 1, fix?: string) {
    super(fix ? `${problem}\n${fix}` : problem);
    this.exitCode = exitCode;
    this.problem = problem;
    this.fix = fix;
  }

  static withFix(problem: string, fix: string): UserError {
    return new UserError(problem, 1, fix);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Whether the disk, git or the like failed. Node's own `ERR_…` codes are for bugs. */
export const isSystemError = (error: unknown): boolean => /^E[A-Z0-9]+$/.test(codeOf(error) ?? "");

/** The codes which say that there is no such file. */
export const NO_SUCH_FILE = ["ENOENT", "ENOTDIR"];
export const NO_PERMISSION = ["EACCES", "EPERM"];

/** The result of `work`, or undefined if it fails with one of these codes. Any other error is thrown on. */
export function ignoringCodes<Result>(codes: string[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}
