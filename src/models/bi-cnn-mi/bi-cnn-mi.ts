import { unbuilt } from '../unbuilt';

export const biCnnMi = unbuilt('bi-cnn-mi');
