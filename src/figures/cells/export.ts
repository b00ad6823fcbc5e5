import type { ExportOutput } from '../../notebook/cells/export';
import type { Figure } from '../figure';

export function exportFigures({ title, files }: ExportOutput): Figure[] {
  return [
    {
      kind: 'table',
      title: `Bundle of ${title}`,
      columns: [{ title: 'File' }, { title: 'Bytes' }],
      rows: files.map(({ name, bytes }) => [name, bytes]),
    },
  ];
}
