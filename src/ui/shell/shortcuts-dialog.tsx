import type { ReactElement } from 'react';
import { Dialog } from '../controls';
import { closeDialog } from './layout';

const COMMAND = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const SHORTCUTS: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ['Run this cell', 'Shift', 'Enter'],
    ['Run all that is stale', COMMAND, 'Shift', 'Enter'],
    ['Undo', COMMAND, 'Z'],
    ['Redo', COMMAND, 'Shift', 'Z'],
    ['Select this cell', 'Esc'],
    ['Show this list', '?'],
  ],
  'On a selected cell': [
    ['Select the cell above or below', '↑', '↓'],
    ['Move it up or down', 'Alt', '↑', '↓'],
    ['Collapse or expand it', '←', '→'],
    ['Go to its first control', 'Enter'],
    ['Add a cell below', 'A'],
    ['Duplicate it', 'D'],
    ['Delete it', 'Delete'],
  ],
};

export function ShortcutsDialog(): ReactElement {
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeDialog}>
      {Object.entries(SHORTCUTS).map(([where, shortcuts]) => (
        <section key={where} className="stack tight">
          <h3>{where}</h3>
          <dl className="shortcuts">
            {shortcuts.map(([action, ...keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
