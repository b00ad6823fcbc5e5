import { unbuilt } from '../unbuilt';

export const majority = unbuilt('majority');
