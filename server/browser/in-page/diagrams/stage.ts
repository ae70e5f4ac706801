// What the scripts that draw diagrams share. Each runs in a page of its own, after the libraries that it needs.

/** Fills the stage with an SVG element, or throws what is wrong with the source. */
type Draw = (source: string, stage: HTMLElement) => Promise<void>;

/** Makes `drawers[kind](source)`, which gives the size of the drawing in the page's top left corner. */
export function offer(kind: string, draw: Draw): void {
  const drawer = async (source: string): Promise<{ width: number; height: number } | { problem: string }> => {
    const stage = document.createElement('div');
    stage.style.width = 'max-content';
    document.body.replaceChildren(stage);
    try {
      await draw(source, stage);
      stage.querySelector('svg')?.style.setProperty('display', 'block');
      const { width, height } = stage.getBoundingClientRect();
      return width * height > 0 ? { width: Math.ceil(width), height: Math.ceil(height) } : { problem: 'It is empty.' };
    } catch (error) {
      return { problem: String(Object(error).message ?? error).slice(0, 300) };
    }
  };
  Object.assign(globalThis, { drawers: { ...Reflect.get(globalThis, 'drawers'), [kind]: drawer } });
}
