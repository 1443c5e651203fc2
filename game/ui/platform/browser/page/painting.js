// Carries out the commands of `painter.py`. Everything is in whole pixels of a numbered picture.

import { drawSvg } from "./svg.js";

const SCREEN = 0;
const pictures = new Map();
const ruler = document.createElement("canvas").getContext("2d");

const font = (weight, size) => `${size}px "Grayville${weight}", sans-serif`;

export async function addFont(weight, data) {
  document.fonts.add(await new FontFace(`Grayville${weight}`, data).load());
}

function create(number, width, height) {
  const canvas =
    number === SCREEN ? document.getElementById("screen") : document.createElement("canvas");
  Object.assign(canvas, { width: Math.max(1, width), height: Math.max(1, height) });
  const pen = canvas.getContext("2d");
  pen.save(); // a clip can only be widened by going back to here
  pictures.set(number, pen);
}

function free(number) {
  pictures.get(number).canvas.width = 0; // or Safari counts it against its limit until it is collected
  pictures.delete(number);
}

function unclip(pen) {
  pen.restore();
  pen.save();
}

function trace(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

function fill(pen, color) {
  pen.fillStyle = color;
  pen.fill("evenodd");
}

function stroke(pen, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

const commands = {
  svg: drawSvg,

  clip(pen, ...area) {
    unclip(pen);
    pen.beginPath();
    pen.rect(...area);
    pen.clip();
  },

  clear(pen, color) {
    unclip(pen);
    commands.veil(pen, color, 1);
  },

  veil(pen, color, opacity) {
    pen.globalAlpha = opacity;
    pen.fillStyle = color;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.globalAlpha = 1;
  },

  paste(pen, picture, x, y, opacity) {
    pen.globalAlpha = opacity;
    pen.drawImage(pictures.get(picture).canvas, x, y);
    pen.globalAlpha = 1;
  },

  enlarge(pen, picture, x, y, scale) {
    const { canvas } = pictures.get(picture);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(
      canvas,
      Math.round(x),
      Math.round(y),
      canvas.width * scale,
      canvas.height * scale,
    );
    pen.imageSmoothingEnabled = true;
  },

  scatter(pen, kinds, which, places) {
    const images = kinds.map((picture) => pictures.get(picture).canvas);
    which.forEach((kind, at) => pen.drawImage(images[kind], places[2 * at], places[2 * at + 1]));
  },

  write(pen, lines, weight, size, color, x, y, upright) {
    pen.font = font(weight, size);
    pen.fillStyle = color;
    pen.translate(x, y);
    if (upright) pen.rotate(-Math.PI / 2);
    for (const line of lines) pen.fillText(...line);
    pen.resetTransform();
  },

  box(pen, x, y, width, height, radius, color) {
    pen.beginPath();
    pen.roundRect(x, y, width, height, Math.max(0, radius));
    fill(pen, color);
  },

  roundOff(pen, x, y, width, height, radius, color) {
    // A corner at a time: without a graphics card, the time goes with the area of the path.
    for (const [left, top] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ]) {
      const [cornerX, cornerY] = [x + left * width, y + top * height];
      const [innerX, innerY] = [
        cornerX + (left ? -radius : radius),
        cornerY + (top ? -radius : radius),
      ];
      pen.beginPath();
      pen.moveTo(cornerX, cornerY);
      pen.lineTo(innerX, cornerY);
      pen.arcTo(cornerX, cornerY, cornerX, innerY, radius);
      fill(pen, color);
    }
  },

  outline(pen, x, y, width, height, radius, thickness, color) {
    const inset = thickness / 2;
    pen.beginPath();
    pen.roundRect(
      x + inset,
      y + inset,
      width - thickness,
      height - thickness,
      Math.max(0, radius - inset),
    );
    stroke(pen, color, thickness);
  },

  discs(pen, corners, radius, color) {
    for (const [x, y] of corners) commands.box(pen, x, y, 2 * radius, 2 * radius, radius, color);
  },

  path(pen, points, thickness, color) {
    pen.beginPath();
    // pygame's lines run through the middles of pixels.
    for (const [x, y] of points) pen.lineTo(x + 0.5, y + 0.5);
    stroke(pen, color, Math.max(1, thickness));
  },

  polygon(pen, corners, color) {
    trace(pen, corners);
    fill(pen, color);
  },

  edge(pen, corners, color) {
    trace(pen, corners);
    stroke(pen, color, 1);
  },
};

export const forGame = {
  paint(list) {
    for (const [name, picture, ...details] of JSON.parse(list)) {
      if (name === "create") create(picture, ...details);
      else if (name === "free") free(picture);
      else commands[name](pictures.get(picture), ...details);
    }
  },

  measure(text, weight, size) {
    ruler.font = font(weight, size);
    return ruler.measureText(text).width;
  },

  fill(picture, rgba) {
    const pen = pictures.get(picture);
    pen.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), pen.canvas.width), 0, 0);
  },

  png: (picture) => pictures.get(picture).canvas.toDataURL(),

  rgba(picture) {
    const pen = pictures.get(picture);
    return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
  },
};
