import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { adoptKeyFromAddress } from './shell/key.ts';
import { applyTheme, storedTheme } from './shell/theme.tsx';

adoptKeyFromAddress();
applyTheme(storedTheme());
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
