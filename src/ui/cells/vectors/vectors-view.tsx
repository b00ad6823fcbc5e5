import type { ReactElement } from 'react';
import { EmptyState } from '../../controls';
import type { CellViewProps } from '../view-props';

export default function VectorsView({ cell }: CellViewProps<'vectors'>): ReactElement {
  return <EmptyState>{cell.name} has no view yet.</EmptyState>;
}
