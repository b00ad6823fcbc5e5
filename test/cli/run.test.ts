import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hashesIn, runCli, scratchFolder, startCli } from './cli';

const at = scratchFolder();

function notebookFile(name: string, train: object, more: object[] = []): string {
  const cells = [
    { id: 'data', type: 'data', name: 'Sample', settings: { devShare: 0.45, testShare: 0.45 } },
    { id: 'train', type: 'train', name: 'Model', settings: train, inputs: { data: ['data'] } },
    { id: 'export', type: 'export', name: 'Bundle', inputs: { train: ['train'] } },
    ...more,
  ];
  const notebooks = [{ version: 1, notebook: { id: 'trial', title: '<b>Trial</b>', cells } }];
  writeFileSync(at(name), JSON.stringify({ format: 'paraphrase-lab', version: 1, notebooks }));
  return at(name);
}

const run = (file: string, out: string, ...more: string[]) => [
  'run',
  file,
  '--out',
  at(out),
  '--backend',
  'cpu',
  ...more,
];
const ofModel = (type: string, name: string) => ({ id: type, type, name, inputs: { train: ['train'] } });

test('it writes the report and the results, and an interrupted run resumes to the same bytes', async () => {
  const variants = [{ model: 'bi-cnn-mi', settings: { epochs: 2 } }];
  const file = notebookFile('whole.json', { variants }, [
    ofModel('evaluate', 'Scores'),
    ofModel('inspect', '../Inside'),
  ]);
  expect(await runCli(...run(file, 'whole'))).toMatchObject({ status: 0 });
  expect(readdirSync(at('whole'))).toEqual(['cells', 'notebook.plab', 'report.html', 'results.json']);
  const report = readFileSync(at('whole/report.html'), 'utf8');
  expect(report).toContain('&lt;b&gt;Trial');
  expect(report).not.toContain('has not been run');
  const { cells } = JSON.parse(readFileSync(at('whole/results.json'), 'utf8'));
  expect(cells.map(({ name }) => name)).toEqual(['Sample', 'Model', 'Bundle', 'Scores', '../Inside']);
  expect(cells[3].tables.length).toBeGreaterThan(0);
  expect(readdirSync(at('whole/cells/05-inside')).filter((name) => name.endsWith('.svg')).length).toBeGreaterThan(4);

  // The file that it wrote holds every result, which is used only on request.
  writeFileSync(at('whole/cells/earlier.svg'), '');
  const reused = await runCli(...run(at('whole/notebook.plab'), 'whole', '--reuse', '--force'));
  expect(reused.stderr).toMatch(/not from this run, such as .*earlier\.svg/);
  expect([reused.status, reused.stderr.includes('Running')]).toEqual([0, false]);

  const interrupted = startCli(run(at('whole/notebook.plab'), 'resumed'));
  await interrupted.seen(/Running "Model"/);
  interrupted.child.kill('SIGINT');
  expect(await interrupted.ended).toMatchObject({ status: 130, stderr: expect.stringContaining('goes on from there') });
  expect(existsSync(at('resumed'))).toBe(false);
  const resumed = await runCli(...run(at('whole/notebook.plab'), 'resumed'));
  expect([resumed.status, resumed.stderr.includes('Running "Sample"')]).toEqual([0, false]);
  expect(hashesIn(at('resumed/cells/03-bundle/model'))).toEqual(hashesIn(at('whole/cells/03-bundle/model')));
  expect(existsSync(at('resumed.paraphrase-lab-run'))).toBe(false);

  expect(await runCli(...run(file, 'whole'))).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
});

test('a failing cell and a cut-off file are refused by name, and leave no result', async () => {
  const file = notebookFile('bad.json', { variants: [{ model: 'bert' }] });
  const failed = await runCli(...run(file, 'bad'));
  expect(failed).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cell "Model": There is no model named "bert"'),
  });
  writeFileSync(at('cut.json'), readFileSync(file).subarray(0, 200));
  const cut = await runCli(...run(at('cut.json'), 'bad'));
  expect(cut).toMatchObject({ status: 1, stderr: expect.stringContaining('cut.json is damaged or cut off') });
  expect(existsSync(at('bad'))).toBe(false);
});
