import type { Command } from 'commander';

export function addDataCommand(program: Command): void {
  program.command('data');
}
