import type { Command } from "commander";

export function addInstructionsCommand(_program: Command): void {}
