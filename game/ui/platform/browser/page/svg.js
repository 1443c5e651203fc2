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

export function drawSvg(pen, source, flipped) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const { x, y, width, height } = svg.viewBox.baseVal;
  const scale = Math.min(pen.canvas.width / width, pen.canvas.height / height);
  pen.save();
  if (flipped) pen.transform(-1, 0, 0, 1, pen.canvas.width, 0);
  pen.transform(scale, 0, 0, scale, -x * scale, -y * scale);
  draw(pen, svg, INHERITED, 1);
  pen.restore();
}

function draw(pen, element, outer, outerOpacity) {
  const style = {};
  for (const name in outer) style[name] = element.getAttribute(name) ?? outer[name];
  const opacity = outerOpacity * (element.getAttribute("opacity") ?? 1);
  pen.save();
  const matrix = element.transform?.baseVal.consolidate()?.matrix;
  if (matrix) pen.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  const shape = outline(element);
  if (shape && style.fill !== "none") {
    pen.globalAlpha = opacity * style["fill-opacity"];
    pen.fillStyle = style.fill;
    pen.fill(shape, style["fill-rule"]);
  }
  if (shape && style.stroke !== "none" && style["stroke-width"] > 0) {
    pen.globalAlpha = opacity * style["stroke-opacity"];
    pen.strokeStyle = style.stroke;
    pen.lineWidth = style["stroke-width"];
    pen.lineCap = style["stroke-linecap"];
    pen.lineJoin = style["stroke-linejoin"];
    pen.setLineDash(style["stroke-dasharray"].match(/\d*\.?\d+/g) ?? []);
    pen.stroke(shape);
  }
  for (const child of element.children) draw(pen, child, style, opacity);
  pen.restore();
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
