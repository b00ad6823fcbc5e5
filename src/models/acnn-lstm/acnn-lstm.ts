import { unbuilt } from '../unbuilt';

export const acnnLstm = unbuilt('acnn-lstm');
