export { InputError } from './base/errors';
