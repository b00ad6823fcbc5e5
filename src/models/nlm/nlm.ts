import { unbuilt } from '../unbuilt';

export const nlmSum = unbuilt('nlm-sum');
export const nlmProduct = unbuilt('nlm-product');
