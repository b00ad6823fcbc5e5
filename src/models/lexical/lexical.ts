import { unbuilt } from '../unbuilt';

export const lexical = unbuilt('lexical');
