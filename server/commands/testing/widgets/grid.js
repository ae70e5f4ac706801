import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const main = document.querySelector('main');
main.style = 'width:700px;height:900px';
createGrid(main, {
  columnDefs: [
    { field: 'name', pinned: 'left' },
    { field: 'price', editable: true, filter: true },
    ...['stock', 'shelf', 'maker', 'colour'].map((field) => ({ field, width: 300 })),
  ],
  rowData: Array.from({ length: 150 }, (_, n) => ({
    name: `Item ${n}`,
    price: `$${n}`,
    stock: n * 2,
    shelf: `S${n}`,
    maker: `M${n}`,
    colour: `C${n}`,
  })),
  onCellClicked: ({ value }) => window.saw(value),
});
