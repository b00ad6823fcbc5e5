import { basename } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors';
import { scoreLogits } from '../../stats/score-logits';
import { metricsTable } from '../output/metrics-table';
import { print, printJson, warn } from '../output/terminal';
import { type ScoreOptions, scoreFile, withScoringArguments } from '../score-file';

async function evaluate(bundle: string, file: string, options: ScoreOptions & { json?: boolean }): Promise<void> {
  const { pairs, cutoff, blocks } = await scoreFile(bundle, file, options);
  const unlabelled = pairs.filter(({ label }) => label === null).length;
  if (unlabelled === pairs.length) {
    throw new InputError(`${file}: none of its pairs has a label, so there is nothing to evaluate. Use predict.`);
  }
  if (unlabelled > 0) warn(`${file}: ${unlabelled} of ${pairs.length} pairs have no label, and are not scored.`);
  const logits: number[] = [];
  for await (const block of blocks) logits.push(...block);
  const metrics = scoreLogits(logits, pairs, cutoff);
  if (options.json) printJson(metrics);
  else print(metricsTable([[basename(file), metrics]]));
}

export function addEvaluateCommand(program: Command): void {
  const command = program.command('evaluate').description('score a trained model on labelled pairs');
  withScoringArguments(command.option('--json', 'print the result as JSON')).action(evaluate);
}
