import { ClipboardPaste, Link, SlidersHorizontal, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Origin } from '../../../data/download';
import { countOf, formatCount } from '../../../figures/numbers';
import { type DataSource, SPLIT_TITLES, type SplitName } from '../../../notebook/cells/data';
import type { CellOf } from '../../../notebook/document';
import { Button, DropZone, IconButton } from '../../controls';
import { UrlDialog } from '../url-dialog';
import { useQuery } from '../use-query';
import { PasteDialog } from './paste-dialog';

const HELP: Record<SplitName, string> = {
  train: 'Drop or choose a table, JSON, Parquet, xlsx or zip.',
  dev: 'Optional. Without one, a share is held out.',
  test: 'Optional. Without one, a share is held out.',
};

interface FileSlotProps {
  cell: CellOf<'data'>;
  split: SplitName;
  isPreviewed: boolean;
  onPreview: () => void;
  onAdd: (origins: Origin[]) => void;
  onRemove: () => void;
}

export function FileSlot(props: FileSlotProps): ReactElement {
  const { cell, split } = props;
  const source = cell.settings[split];
  return (
    <section className="data-slot" aria-label={`${SPLIT_TITLES[split]} split of ${cell.name}`}>
      {source ? <FileCard key={source.file.recordId} {...props} source={source} /> : <EmptySlot {...props} />}
    </section>
  );
}

function EmptySlot({ split, onAdd }: FileSlotProps): ReactElement {
  const [dialog, setDialog] = useState<'paste' | 'url' | null>(null);
  const [pasted, setPasted] = useState('');
  const close = (): void => setDialog(null);
  const addPasted = (): void => onAdd([new File([pasted], `Pasted ${SPLIT_TITLES[split].toLowerCase()} pairs`)]);
  return (
    <>
      <DropZone multiple label={`${SPLIT_TITLES[split]} file`} help={HELP[split]} onFiles={onAdd} />
      <div className="row">
        <Button compact variant="quiet" icon={ClipboardPaste} onClick={() => setDialog('paste')}>
          Paste
        </Button>
        <Button compact variant="quiet" icon={Link} onClick={() => setDialog('url')}>
          Open URL
        </Button>
      </div>
      {dialog === 'paste' && <PasteDialog text={pasted} onChange={setPasted} onUse={addPasted} onClose={close} />}
      {dialog === 'url' && <UrlDialog onOpen={(url) => onAdd([{ url }])} onClose={close} />}
    </>
  );
}

function FileCard({
  cell,
  split,
  source,
  isPreviewed,
  onPreview,
  onRemove,
}: FileSlotProps & { source: DataSource }): ReactElement {
  const { value, error } = useQuery(cell, 'preview', source);
  const report = value?.report;
  const trouble = error ?? (value?.problem?.option ? 'Needs your choice' : value?.problem && 'Cannot be read this way');
  const facts = report && [
    countOf(report.counts.pairs, 'pair'),
    ...(report.counts.sets > 0 ? [countOf(report.counts.sets, 'set')] : []),
    ...(report.skipped > 0 ? [`${formatCount(report.skipped)} skipped`] : []),
  ];
  return (
    <div className="data-card" data-selected={isPreviewed}>
      <div className="data-card-head">
        <span className="field-label">{SPLIT_TITLES[split]} file</span>
        <IconButton compact icon={X} label={`Remove ${source.file.name}`} onClick={onRemove} />
      </div>
      <strong className="data-card-name" title={source.file.name}>
        {source.file.name}
      </strong>
      <span className={trouble ? 'field-error' : 'field-help'}>{trouble ?? facts?.join(' · ') ?? 'Reading…'}</span>
      <Button compact icon={SlidersHorizontal} aria-expanded={isPreviewed} onClick={onPreview}>
        Preview
      </Button>
    </div>
  );
}
