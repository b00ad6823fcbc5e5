import { CloudDownload } from 'lucide-react';
import type { ReactElement } from 'react';
import { MRPC } from '../../../data/mrpc';
import { Button } from '../../controls';

export function MrpcOffer({ onOpen }: { onOpen: () => void }): ReactElement {
  return (
    <div className="data-offer">
      <Button icon={CloudDownload} onClick={onOpen}>
        Open MRPC
      </Button>
      <p className="field-help">
        Fetches all three splits from{' '}
        <a href={MRPC.page} target="_blank" rel="noreferrer">
          Hugging Face
        </a>
        . {MRPC.terms}
      </p>
    </div>
  );
}
