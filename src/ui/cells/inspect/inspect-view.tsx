import type { ReactElement } from 'react';
import { EmptyState } from '../../controls';
import type { CellViewProps } from '../view-props';

export default function InspectView({ cell }: CellViewProps<'inspect'>): ReactElement {
  return <EmptyState>{cell.name} has no view yet.</EmptyState>;
}
