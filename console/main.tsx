import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { adoptKeyFromAddress, followSignOut } from './shell/key.ts';
import { applyTheme, storedTheme } from './shell/theme.tsx';

followSignOut();
adoptKeyFromAddress();
// Pasted into a tab that has the console open, the link loads nothing.
addEventListener('hashchange', () => adoptKeyFromAddress() && location.reload());
applyTheme(storedTheme());
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
