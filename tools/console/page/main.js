import { connect } from "/shared/link.js";
import { controls } from "./controls.js";
import * as meters from "./meters.js";
import * as notices from "./notices.js";
import * as transcript from "./transcript.js";

// Each panel has a function named after every type of event that it shows.
const show = (event) => panels.forEach((panel) => panel[event.type]?.(event));
const send = connect({ any: show, setup: ({ events }) => events.forEach(show) });
const panels = [meters, notices, transcript, controls(send)];
