// The build puts these libraries on the page, ahead of the modules.
declare const d3: typeof import('d3-hierarchy') & typeof import('d3-selection') & typeof import('d3-zoom');
