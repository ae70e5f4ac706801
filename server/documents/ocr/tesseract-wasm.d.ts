// The package has types, but its `exports` hide them.
declare module 'tesseract-wasm' {
  export interface OCREngine {
    loadModel(model: Uint8Array): void;
    setVariable(name: string, value: string): void;
    loadImage(image: { width: number; height: number; data: Uint8ClampedArray }): void;
    getTextBoxes(unit: 'word'): { text: string; confidence: number; rect: { left: number; right: number } }[];
  }
  export function createOCREngine(options: { wasmBinary: Uint8Array }): Promise<OCREngine>;
}
