import { unbuilt } from '../unbuilt';

export const biCnnMiPlus = unbuilt('bi-cnn-mi-plus');
