import '../worker/no-eval';
import './styles/index.css';
import { createRoot } from 'react-dom/client';
import { messageOf } from '../base/errors';
import { App } from './shell/app';
import { workOffline } from './shell/offline';
import { StartDelay, StartFailure } from './shell/start-screens';
import { startLab } from './state/lab';
import { followTheme } from './state/theme';

followTheme();
const root = createRoot(document.getElementById('app') as HTMLElement);
startLab((message) => root.render(<StartDelay message={message} />))
  .then(
    () => root.render(<App />),
    (error) => root.render(<StartFailure message={messageOf(error)} />),
  )
  .then(workOffline);
