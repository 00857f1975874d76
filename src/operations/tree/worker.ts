export { countChunk, countPiece } from "./count.js";
export { nodesChunk, nodesPiece } from "./nodes.js";
