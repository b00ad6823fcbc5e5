import './shell.css';
import { lazy, type ReactElement, Suspense, useEffect } from 'react';
import { ErrorBoundary } from '../notebook/error-boundary';
import { NotebookPage } from '../notebook/notebook-page';
import { useLab } from '../state/lab';
import { BackendDialog } from './backend-dialog';
import { useLayout } from './layout';
import { Notices } from './notices';
import { usePage } from './page';
import { listenToPage } from './page-events';
import { ShortcutsDialog } from './shortcuts-dialog';
import { Sidebar } from './sidebar/sidebar';
import { StorageDialog } from './storage-dialog';
import { TopBar } from './top-bar/top-bar';

const BenchmarkPage = lazy(() => import('../benchmark/benchmark-page'));

const DIALOGS = { backend: BackendDialog, storage: StorageDialog, shortcuts: ShortcutsDialog };

export function App(): ReactElement {
  const page = usePage();
  const { isSidebarOpen, dialog } = useLayout();
  const notebookId = useLab((state) => state.notebook.id);
  const title = useLab((state) => state.notebook.title);
  const OpenDialog = dialog && DIALOGS[dialog];

  useEffect(listenToPage, []);
  useEffect(() => {
    document.title = `${page === 'benchmark' ? 'Benchmark' : title} · Paraphrase Lab`;
  }, [page, title]);

  return (
    <>
      <TopBar />
      <div className="workspace">
        {isSidebarOpen && <Sidebar />}
        {page === 'notebook' ? (
          <NotebookPage key={notebookId} />
        ) : (
          <main className="page" tabIndex={-1}>
            <ErrorBoundary what="The benchmark">
              <Suspense>
                <BenchmarkPage />
              </Suspense>
            </ErrorBoundary>
          </main>
        )}
      </div>
      <Notices />
      {OpenDialog && <OpenDialog />}
    </>
  );
}
