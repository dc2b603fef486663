import type { Command } from "commander";

export function addAllowCommand(_program: Command): void {}
