/** Why work cannot be saved whole. The message completes "Guard cannot save it for undo: …". */
export class Unsavable extends Error {}
