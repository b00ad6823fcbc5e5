import type { ExportOutput } from '../../notebook/cells/export';
import type { PageFigure } from '../figure';

export function exportFigures({ title, files }: ExportOutput): PageFigure[] {
  return [
    {
      kind: 'table',
      title: `Bundle of ${title}`,
      columns: [{ title: 'File' }, { title: 'Bytes' }],
      rows: files.map(({ name, bytes }) => [name, bytes]),
    },
  ];
}
