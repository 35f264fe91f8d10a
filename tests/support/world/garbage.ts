/** Has Node collect garbage all the time, so that a short run meets what a review of minutes does. */
export const COLLECT_GARBAGE = {
  NODE_OPTIONS: '--expose-gc --import=data:text/javascript,setInterval(gc,150).unref()',
};
