import type { Command } from "commander";

export function addLogCommand(_program: Command): void {}
