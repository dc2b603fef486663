import type { Programs } from "../program.ts";

export const DEPLOY_PROGRAMS: Programs = {};
