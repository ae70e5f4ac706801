import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Bookmark } from '../layout/headings.ts';

type Entry = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>[number];

export async function readBookmarks(document: PDFDocumentProxy): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  const visit = async (entries: Entry[], level: number): Promise<void> => {
    for (const { title, dest, items } of entries) {
      const page = await pageOf(document, dest).catch(() => undefined);
      if (page) bookmarks.push({ title: title.trim(), level, page });
      await visit(items, level + 1);
    }
  };
  // Bookmarks only help to find headings, so a document can do without those that are broken.
  await visit((await document.getOutline().catch(() => null)) ?? [], 1);
  return bookmarks;
}

async function pageOf(document: PDFDocumentProxy, destination: Entry['dest']): Promise<number> {
  const [target] = (typeof destination === 'string' ? await document.getDestination(destination) : destination) ?? [];
  return 1 + (typeof target === 'number' ? target : await document.getPageIndex(target));
}
