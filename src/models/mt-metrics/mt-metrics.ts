import { unbuilt } from '../unbuilt';

export const mtMetrics = unbuilt('mt-metrics');
