import type { Command } from "commander";

export function addPromoteCommand(_program: Command): void {}
