import { Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { countOf } from '../../../figures/numbers';
import { type Published, type PublishedRow, publishedRow } from '../../../notebook/analysis/settings';
import { Button, Disclosure, Fields, IconButton, TextField } from '../../controls';
import './published-editor.css';

const COLUMNS: readonly [key: keyof PublishedRow, title: string][] = [
  ['title', 'Row'],
  ['accuracy', 'Accuracy, %'],
  ['f1', 'F1, %'],
  ['pearson', 'Pearson'],
];

interface PublishedEditorProps {
  value: Published;
  /** Our rows, which new published rows are named after in turn. */
  titles: readonly string[];
  onChange: (published: Published) => void;
}

export function PublishedEditor({ value, titles, onChange }: PublishedEditorProps): ReactElement {
  const { source, differences, rows } = value;
  const setRows = (changed: PublishedRow[]): void => onChange({ ...value, rows: changed });
  const nextTitle = titles.find((title) => !rows.some((row) => row.title === title));
  return (
    <Disclosure title="Published figures" summary={rows.length === 0 ? 'none' : countOf(rows.length, 'row')}>
      <Fields>
        <TextField
          wide
          label="Source"
          help="The paper and table that the figures are printed in."
          value={source}
          onChange={(text) => onChange({ ...value, source: text })}
        />
        <TextField
          wide
          rows={3}
          label="What differs"
          help="How the published set-up differs from yours. It is printed under the table."
          value={differences}
          onChange={(text) => onChange({ ...value, differences: text })}
        />
      </Fields>
      {rows.length > 0 && (
        <div className="published-rows">
          {COLUMNS.map(([key, title]) => (
            <span key={key} className="field-label" aria-hidden>
              {title}
            </span>
          ))}
          <span />
          {rows.map((row, place) => [
            ...COLUMNS.map(([key, title]) => (
              <TextField
                key={`${place}/${key}`}
                hideLabel
                label={`Published row ${place + 1}: ${key === 'title' ? 'title' : title}`}
                value={row[key]}
                onChange={(text) => setRows(rows.with(place, { ...row, [key]: text }))}
              />
            )),
            <IconButton
              key={place}
              icon={Trash2}
              label={`Remove published row ${place + 1}`}
              onClick={() => setRows(rows.toSpliced(place, 1))}
            />,
          ])}
        </div>
      )}
      <div className="row">
        <Button compact icon={Plus} onClick={() => setRows([...rows, publishedRow({ title: nextTitle })])}>
          Add a published row
        </Button>
        <span className="muted small">A row stands beside ours of the same title. Any other is marked as quoted.</span>
      </div>
    </Disclosure>
  );
}
