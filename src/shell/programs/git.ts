import type { Programs } from "../program.ts";

export const GIT_PROGRAMS: Programs = {};
