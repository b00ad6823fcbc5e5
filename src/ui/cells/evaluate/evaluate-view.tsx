import type { ReactElement } from 'react';
import { EmptyState } from '../../controls';
import type { CellViewProps } from '../view-props';

export default function EvaluateView({ cell }: CellViewProps<'evaluate'>): ReactElement {
  return <EmptyState>{cell.name} has no view yet.</EmptyState>;
}
