import './no-eval';
import { expose, proxy } from 'comlink';
import { type Host, type Service, type ServiceOptions, startService } from './service';

export type StartWorker = (options: ServiceOptions, host: Host) => Promise<Service>;

const start: StartWorker = async (options, host) => proxy(await startService(options, host));

expose(start);
