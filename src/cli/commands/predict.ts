import type { Command } from 'commander';
import { predictionsOf } from '../../training/prediction';
import { printJsonLines } from '../output/terminal';
import { type ScoreOptions, scoreFile, withScoringArguments } from '../score-file';

async function predict(bundle: string, file: string, options: ScoreOptions): Promise<void> {
  const { blocks, cutoff } = await scoreFile(bundle, file, options);
  for await (const logits of blocks) await printJsonLines(predictionsOf(logits, cutoff));
}

export function addPredictCommand(program: Command): void {
  const command = program.command('predict').description('print a JSON line for each pair: logit, probability, label');
  withScoringArguments(command).action(predict);
}
