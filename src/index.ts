export { type ErrorCode, WebtopicsError } from './core/errors.ts';
