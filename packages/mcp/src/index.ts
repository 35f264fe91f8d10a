export { serveOverHttp, TOKEN_VARIABLE } from './http/serve.ts';
export { serveOverStdio } from './stdio.ts';
