import { renderReport } from '../../../figures/report/report';
import { fileStem } from '../../../notebook/file-name';
import { lab } from '../../state/lab';

export async function reportFile(): Promise<File> {
  const { notebook, results } = lab().store.getState();
  const html = await renderReport({
    notebook,
    results,
    explain: (cell, question) => lab().query(cell, 'explain', question),
  });
  return new File([html], `${fileStem(notebook.title)}.html`, { type: 'text/html' });
}
