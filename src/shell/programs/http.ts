import type { Programs } from "../program.ts";

export const HTTP_PROGRAMS: Programs = {};
