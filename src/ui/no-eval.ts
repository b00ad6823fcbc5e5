import { config } from 'zod';

// Zod tries `new Function` when the first schema is made, which the page's security policy forbids.
config({ jitless: true });
