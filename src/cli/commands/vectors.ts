import type { Command } from 'commander';

export function addVectorsCommand(program: Command): void {
  program.command('vectors');
}
