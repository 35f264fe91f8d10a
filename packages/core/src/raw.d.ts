/** A file bundled as its text. */
declare module '*?raw' {
  const text: string;
  export default text;
}
