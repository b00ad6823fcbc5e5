import type { Command } from 'commander';

export function addModelsCommand(program: Command): void {
  program.command('models');
}
