import { createRequire } from 'node:module';

/** The compiler that writes the reports. The project's own, version 7, has no stable interface for programs. */
export const ts = createRequire(createRequire(import.meta.url).resolve('@microsoft/api-extractor'))('typescript');
