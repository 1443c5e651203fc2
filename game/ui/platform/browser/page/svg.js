// Draws the game's SVG art at once; as an image it would be ready only some frames later.
// It knows what SDL's rasteriser knows, less gradients: shapes, groups, and no text.

const INHERITED = {
  fill: "#000",
  "fill-opacity": 1,
  "fill-rule": "nonzero",
  stroke: "none",
  "stroke-opacity": 1,
  "stroke-width": 1,
  "stroke-linecap": "butt",
  "stroke-linejoin": "miter",
  "stroke-dasharray": "",
};
const MOST_PARSED = 500;
const parsed = new Map(); // a zoom draws the same art in one size after another

export function drawSvg(pen, source, flipped) {
  if (parsed.size > MOST_PARSED) parsed.clear();
  if (!parsed.has(source)) parsed.set(source, parse(source));
  const { x, y, width, height, shapes } = parsed.get(source);
  const scale = Math.min(pen.canvas.width / width, pen.canvas.height / height);
  pen.save();
  if (flipped) pen.transform(-1, 0, 0, 1, pen.canvas.width, 0);
  pen.transform(scale, 0, 0, scale, -x * scale, -y * scale);
  const whole = pen.getTransform();
  for (const { matrix, ...shape } of shapes) {
    pen.setTransform(matrix ? whole.multiply(matrix) : whole);
    draw(pen, shape);
  }
  pen.restore();
}

function parse(source) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const { x, y, width, height } = svg.viewBox.baseVal;
  return { x, y, width, height, shapes: [...shapesIn(svg, { style: INHERITED, opacity: 1 })] };
}

function* shapesIn(element, outer) {
  const style = {};
  for (const name in INHERITED) style[name] = element.getAttribute(name) ?? outer.style[name];
  const opacity = outer.opacity * (element.getAttribute("opacity") ?? 1);
  const own = element.hasAttribute("transform") && element.transform.baseVal.consolidate().matrix;
  const matrix = own ? (outer.matrix ?? new DOMMatrix()).multiply(own) : outer.matrix;
  const path = outline(element);
  if (path) yield { path, style, opacity, matrix };
  for (const child of element.children) yield* shapesIn(child, { style, opacity, matrix });
}

function draw(pen, { path, style, opacity }) {
  if (style.fill !== "none") {
    pen.globalAlpha = opacity * style["fill-opacity"];
    pen.fillStyle = style.fill;
    pen.fill(path, style["fill-rule"]);
  }
  if (style.stroke !== "none" && style["stroke-width"] > 0) {
    pen.globalAlpha = opacity * style["stroke-opacity"];
    pen.strokeStyle = style.stroke;
    pen.lineWidth = style["stroke-width"];
    pen.lineCap = style["stroke-linecap"];
    pen.lineJoin = style["stroke-linejoin"];
    pen.setLineDash(style["stroke-dasharray"].match(/\d*\.?\d+/g) ?? []);
    pen.stroke(path);
  }
}

function outline(element) {
  const numbers = (...names) => names.map((name) => Number(element.getAttribute(name)));
  const path = new Path2D();
  switch (element.localName) {
    case "path":
      return new Path2D(element.getAttribute("d"));
    case "polygon":
      return new Path2D(`M${element.getAttribute("points")}z`);
    case "polyline":
      return new Path2D(`M${element.getAttribute("points")}`);
    case "line":
      return new Path2D(`M${numbers("x1", "y1", "x2", "y2")}`);
    case "rect":
      path.roundRect(...numbers("x", "y", "width", "height", "rx"));
      return path;
    case "circle":
      path.arc(...numbers("cx", "cy", "r"), 0, 2 * Math.PI);
      return path;
    case "ellipse":
      path.ellipse(...numbers("cx", "cy", "rx", "ry"), 0, 0, 2 * Math.PI);
      return path;
  }
}
