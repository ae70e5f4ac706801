// The published types describe markdown-it's CommonJS build, and do not fit its ES module.
declare module 'markdown-it-footnote' {
  const footnotes: import('markdown-it').PluginSimple;
  export default footnotes;
}
