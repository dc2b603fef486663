export const DEFAULT_GATE_SECONDS = 60;
/** For one gate, and for all the gates of one call together. */
export const MAX_GATE_SECONDS = 600;
/** What `init` gives each client. It outlasts the gates and the hook's own deadlines, so the hook gives up first. */
export const HOOK_TIMEOUT_SECONDS = MAX_GATE_SECONDS + 90;
