import type { Command } from "commander";

export function addForgeCommand(_program: Command): void {}
