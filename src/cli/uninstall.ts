import type { Command } from "commander";

export function addUninstallCommand(_program: Command): void {}
