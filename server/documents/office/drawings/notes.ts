/** What is drawn over a sheet, as the notes that follow it. A chart's figures are those of the cells. */
export function drawingNotes(textBoxes: string[], chartTitles: string[]): string[] {
  const labelled = (label: string, texts: string[]): string[] =>
    texts.flatMap((text) => (text.trim() ? `${label}: ${text.trim()}` : []));
  return [...labelled('Text box', textBoxes), ...labelled('Chart', chartTitles)];
}
