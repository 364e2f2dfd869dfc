// A worker's timer keeps its pace in a hidden tab, where the page's own would slow to once a minute.
setInterval(() => postMessage(null), 500);
