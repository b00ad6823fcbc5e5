import type { Command } from 'commander';

export function addCrossValidateCommand(program: Command): void {
  program.command('cross-validate');
}
