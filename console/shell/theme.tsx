import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { keep, recall } from '../lib/storage.ts';
import { Button } from '../ui/button.tsx';

const themes = [
  { name: 'system', title: "The system's theme", icon: Monitor },
  { name: 'light', title: 'Light theme', icon: Sun },
  { name: 'dark', title: 'Dark theme', icon: Moon },
];

export function storedTheme(): string {
  return recall('localStorage', 'theme') ?? 'system';
}

export function applyTheme(name: string): void {
  document.documentElement.dataset.theme = name;
}

export function ThemeSwitch(): ReactNode {
  const [chosen, setChosen] = useState(storedTheme);
  function choose(name: string): void {
    keep('localStorage', 'theme', name);
    applyTheme(name);
    setChosen(name);
  }
  return (
    <div className="segmented">
      {themes.map(({ name, ...button }) => (
        <Button key={name} kind="quiet" aria-pressed={name === chosen} onClick={() => choose(name)} {...button} />
      ))}
    </div>
  );
}
