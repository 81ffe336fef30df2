/** Downloaded together, when the first of them is opened. */

export { arrive } from "./arrival";
export { default as code } from "./code";
export { default as data } from "./data";
export { carryOver, snapshot } from "./departure";
export { clear, handIn } from "./hand-in";
export { packTable, receiveTable } from "./host-table";
export { showNumbersBehind } from "./numbers-behind";
export { default as save } from "./save";
