import type { Programs } from "../program.ts";

export const DATA_PROGRAMS: Programs = {};
