import { unbuilt } from '../unbuilt';

export const cnnLm = unbuilt('cnn-lm');
