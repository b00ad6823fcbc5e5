import { unbuilt } from '../unbuilt';

export const biCnnMiMt = unbuilt('bi-cnn-mi-mt');
