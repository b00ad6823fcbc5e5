import { lazy, type ReactElement } from 'react';
import { EmptyState } from '../../controls';
import type { CellViewProps } from '../view-props';

/** A first visit has no output yet, so its first screen does without this code. */
const LiveInspection = lazy(() => import('./live-inspection'));

export default function InspectView(props: CellViewProps<'inspect'>): ReactElement {
  if (props.output) return <LiveInspection {...props} output={props.output} />;
  return <EmptyState>Run this cell once its model is trained. Then pick a pair, or type one of your own.</EmptyState>;
}
