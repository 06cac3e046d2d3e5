const SVG = 'http://www.w3.org/2000/svg';
/** In squares. An arrow starts at the edge of its piece, which stays in sight. */
const START_GAP = 0.3;
const HEAD_LENGTH = 0.3;
const HEAD_HALF_WIDTH = 0.19;

/** @import { Place } from './geometry.js' */

/**
 * A drawing to lay over the board, with an arrow along each route.
 * @param {Place[][]} routes
 * @param {number} side the board's, in squares
 */
export function drawArrows(routes, side) {
  const drawing = shape('svg', { class: 'board-arrows', viewBox: `-0.5 -0.5 ${side} ${side}`, 'aria-hidden': 'true' });
  for (const route of routes) {
    const [tip, before] = [...route].reverse();
    const line = [towards(route[0], route[1], START_GAP), ...route.slice(1, -1).map(point), towards(tip, before, HEAD_LENGTH)];
    const head = [point(tip), ...[1, -1].map((wing) => towards(tip, before, HEAD_LENGTH, wing * HEAD_HALF_WIDTH))];
    drawing.append(shape('polyline', { points: line.join(' ') }), shape('polygon', { points: head.join(' ') }));
  }
  return drawing;
}

/** @param {Place} place */
function point({ row, column }) {
  return `${column},${row}`;
}

/**
 * The point some way from one place towards another, and some way aside.
 * @param {Place} from
 * @param {Place} to
 * @param {number} along
 */
function towards(from, to, along, aside = 0) {
  const angle = Math.atan2(to.row - from.row, to.column - from.column);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return point({ row: from.row + along * sin + aside * cos, column: from.column + along * cos - aside * sin });
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
