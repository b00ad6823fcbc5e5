import type { Command } from 'commander';

export function addPretrainCommand(program: Command): void {
  program.command('pretrain');
}
