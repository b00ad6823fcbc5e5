import { unbuilt } from '../unbuilt';

export const candidateOnly = unbuilt('candidate-only');
